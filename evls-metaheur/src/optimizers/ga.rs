//! The genetic algorithm.

use evls_core::search::{Search, Space, ranked_costs, require_budget};
use evls_core::{Config, Optimizer, Result, Rng, seeded};
use rand::Rng as _;
use rand_distr::StandardNormal;
use serde::Deserialize;

use super::population::{affordable, require_population};

/// How a gene mutates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mutation {
    /// It is drawn again from its whole range, which can never refine a solution.
    #[default]
    Reset,
    /// It takes a normal step. Each child has its own step size, which it inherits and varies.
    Gaussian,
}

/// The genetic algorithm of the soft-computing article. The default is as it is printed.
///
/// A pair of parents has three children: two by one-point crossover, and their mean. The fittest
/// of parents and children survive. The article gives no population size, so ours is a choice.
///
/// ```
/// use evls_core::search::{Run, Space, Stop};
/// use evls_metaheur::Ga;
///
/// let ga = Ga { target: Some(0.01), ..Ga::standard() };
/// let found = Run::new(&ga, &Space::cube(3, 0.0, 1.0)?, 10_000, 7)?.minimize(|x| x.iter().sum())?;
/// assert!(found.cost < 0.01 && found.stop == Some(Stop::Finished));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ga {
    /// The number of survivors. It is cut to a third of a small budget.
    pub population: usize,
    /// A parent is the fittest of this many random members. At 1, parents are simply random.
    pub tournament: usize,
    /// How a gene mutates.
    pub mutation: Mutation,
    /// The chance that each gene of a child mutates.
    pub mutation_rate: f64,
    /// Stops once a cost falls below this.
    pub target: Option<f64>,
    /// Stops after this many generations of children.
    pub generations: Option<u64>,
}

impl Default for Ga {
    fn default() -> Self {
        Self {
            population: 30,
            tournament: 1,
            mutation: Mutation::Reset,
            mutation_rate: 0.15,
            target: None,
            generations: None,
        }
    }
}

impl Ga {
    /// With tournament selection and Gaussian mutation, which do far better on real numbers.
    pub fn standard() -> Self {
        Self { tournament: 2, mutation: Mutation::Gaussian, ..Self::default() }
    }
}

impl Config for Ga {
    fn name(&self) -> &'static str {
        "ga"
    }

    fn check(&self) -> Result<()> {
        require_population(self, self.population)?;
        self.require(
            (1..=self.population).contains(&self.tournament),
            "`tournament` must be from 1 to `population`",
        )?;
        self.require(
            (0.0..=1.0).contains(&self.mutation_rate),
            "`mutation_rate` must be from 0 to 1",
        )?;
        self.require(!self.target.is_some_and(f64::is_nan), "`target` must be a number")
    }
}

/// The first step size, as a share of each range.
const FIRST_STEP: f64 = 0.3;
/// The mean change in the log of the step from parent to child. Selection alone shrinks it too soon.
const STEP_GROWTH: f64 = 0.3;

#[derive(Clone)]
struct Genome {
    genes: Vec<f64>,
    /// The size of a Gaussian mutation, as a share of each range.
    step: f64,
    cost: f64,
}

struct Evolution {
    settings: Ga,
    space: Space,
    size: usize,
    /// The fittest first.
    survivors: Vec<Genome>,
    children: Vec<Genome>,
    generation: u64,
    rng: Rng,
}

impl Optimizer for Ga {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        self.check()?;
        require_budget(self.name(), budget)?;
        let size = affordable(self.population, budget);
        let mut rng = seeded(seed);
        let founder =
            |_| Genome { genes: space.sample(&mut rng), step: FIRST_STEP, cost: f64::INFINITY };
        let children = (0..size).map(founder).collect();
        Ok(Box::new(Evolution {
            settings: self.clone(),
            space: space.clone(),
            size,
            survivors: Vec::new(),
            children,
            generation: 0,
            rng,
        }))
    }
}

impl Evolution {
    /// The place among the survivors of a tournament's winner. The lowest place is the fittest.
    fn pick_parent(&mut self) -> usize {
        let count = self.survivors.len() as u32;
        let drawn = (0..self.settings.tournament).map(|_| self.rng.gen_range(0..count));
        drawn.min().unwrap_or(0) as usize
    }

    /// Adds the three children of one pair of parents.
    fn breed(&mut self) {
        let first = self.pick_parent();
        let second = self.pick_parent();
        let a = &self.survivors[first];
        let b = &self.survivors[second];
        let cut = self.rng.gen_range(1..a.genes.len().max(2) as u32) as usize;
        let crossed =
            |head: &Genome, tail: &Genome| [&head.genes[..cut], &tail.genes[cut..]].concat();
        let mean = a.genes.iter().zip(&b.genes).map(|(x, y)| x.midpoint(*y)).collect();
        let step = (a.step * b.step).sqrt();
        for genes in [crossed(a, b), crossed(b, a), mean] {
            let mut child = Genome { genes, step, cost: f64::INFINITY };
            self.mutate(&mut child);
            self.children.push(child);
        }
    }

    fn mutate(&mut self, child: &mut Genome) {
        let Self { settings, space, rng, .. } = self;
        let drift: f64 = rng.sample(StandardNormal);
        let new_step = (child.step * (drift + STEP_GROWTH).exp()).clamp(1e-12, 1.0);
        for (gene, &(low, high)) in child.genes.iter_mut().zip(space.bounds()) {
            if !rng.gen_bool(settings.mutation_rate) {
                continue;
            }
            let mutated = match settings.mutation {
                Mutation::Reset => low + rng.r#gen::<f64>() * (high - low),
                Mutation::Gaussian => {
                    *gene + new_step * rng.sample::<f64, _>(StandardNormal) * (high - low)
                }
            };
            *gene = mutated.clamp(low, high);
            // A step size is inherited only once it has been put to the test.
            child.step = new_step;
        }
    }

    fn is_over(&self) -> bool {
        let best = self.survivors.first().map_or(f64::INFINITY, |best| best.cost);
        self.settings.target.is_some_and(|target| best < target)
            || self.settings.generations.is_some_and(|limit| self.generation > limit)
    }
}

impl Search for Evolution {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        if self.children.is_empty() && !self.is_over() {
            for _ in 0..self.size / 2 {
                self.breed();
            }
        }
        self.children.iter().map(|child| child.genes.clone()).collect()
    }

    fn tell(&mut self, costs: &[f64]) -> Result<()> {
        let costs = ranked_costs(self.settings.name(), costs, self.children.len())?;
        for (child, cost) in self.children.iter_mut().zip(costs) {
            child.cost = cost;
        }
        // Children come first, and so win ties: a count of errors has wide plateaus to drift over.
        self.survivors.splice(0..0, self.children.drain(..));
        self.survivors.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.survivors.dedup_by(|a, b| a.genes == b.genes);
        self.survivors.truncate(self.size);
        self.generation += 1;
        Ok(())
    }
}
