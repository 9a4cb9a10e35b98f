//! How often things may be tried.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;

use axum::http::StatusCode;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::failure::{Failure, Outcome};

pub struct Limits {
    /// Counted first, so that one machine cannot lock a classmate out.
    name_from_address: DefaultKeyedRateLimiter<(String, IpAddr)>,
    name: DefaultKeyedRateLimiter<String>,
    /// A whole school may share an address.
    address: DefaultKeyedRateLimiter<IpAddr>,
    api: DefaultKeyedRateLimiter<IpAddr>,
}

fn limiter<K: Hash + Eq + Clone>(at_once: u32, each_minute: u32) -> DefaultKeyedRateLimiter<K> {
    let [at_once, each_minute] =
        [at_once, each_minute].map(|count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
    RateLimiter::keyed(Quota::per_minute(each_minute).allow_burst(at_once))
}

fn check<K: Hash + Eq + Clone>(limiter: &DefaultKeyedRateLimiter<K>, key: &K) -> Outcome<()> {
    limiter.check_key(key).map_err(|_| {
        Failure::new(StatusCode::TOO_MANY_REQUESTS, "there have been too many tries; wait a minute")
    })
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            name_from_address: limiter(10, 1),
            name: limiter(50, 3),
            address: limiter(1000, 120),
            api: limiter(10_000, 60_000),
        }
    }
}

impl Limits {
    /// Counts one try at the password of a name, however that is typed.
    pub fn password(&self, name: &str, address: IpAddr) -> Outcome<()> {
        let name: String =
            evls::nlp::normalize(name).split_whitespace().flat_map(str::chars).take(100).collect();
        check(&self.address, &address)?;
        check(&self.name_from_address, &(name.clone(), address))?;
        check(&self.name, &name)
    }

    pub fn api(&self, address: IpAddr) -> Outcome<()> {
        check(&self.api, &address)
    }

    pub fn forget_old(&self) {
        self.name_from_address.retain_recent();
        self.name.retain_recent();
        self.address.retain_recent();
        self.api.retain_recent();
    }
}
