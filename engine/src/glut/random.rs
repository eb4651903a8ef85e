//! C's random numbers, in the sequence that glibc gives.

use super::session;

/// The greatest result of [`rand`].
pub const RAND_MAX: i32 = i32::MAX;

/// Each number is the sum of those 31 and 3 places before it.
const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;

#[derive(Clone)]
pub(super) struct Random {
    recent: [i32; LONG_LAG],
    oldest: usize,
}

impl Random {
    fn new(seed: u32) -> Self {
        let mut recent = [seed.max(1) as i32; LONG_LAG];
        for i in 1..LONG_LAG {
            recent[i] = (16807 * i64::from(recent[i - 1])).rem_euclid(RAND_MAX.into()) as i32;
        }
        let mut random = Self { recent, oldest: SHORT_LAG };
        for _ in 0..10 * LONG_LAG {
            random.next();
        }
        random
    }

    fn next(&mut self) -> i32 {
        let newer = self.recent[(self.oldest + LONG_LAG - SHORT_LAG) % LONG_LAG];
        let sum = self.recent[self.oldest].wrapping_add(newer);
        self.recent[self.oldest] = sum;
        self.oldest = (self.oldest + 1) % LONG_LAG;
        (sum as u32 >> 1) as i32
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(1)
    }
}

/// The next number from 0 to [`RAND_MAX`], the same that a C program gets on GNU/Linux.
///
/// Each thread, and each copy of a program under `--compare`, has a sequence of its own.
pub fn rand() -> i32 {
    session::with(|session| session.random.next())
}

/// Starts the sequence of [`rand`] afresh. It begins as if with seed 1.
pub fn srand(seed: u32) {
    session::with(|session| session.random = Random::new(seed));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_the_thousandth_number_are_those_of_glibc() {
        assert_eq!(rand(), 1804289383);
        for (seed, numbers) in [
            (1, [1804289383, 1143565421]),
            (0, [1804289383, 1143565421]),
            (7, [1045618677, 1850767143]),
            (4000000000, [1111130805, 1372359437]),
            (2147483647, [1065668062, 1698607095]),
        ] {
            srand(seed);
            let drawn: Vec<_> = (0..1000).map(|_| rand()).collect();
            assert_eq!([drawn[0], drawn[999]], numbers, "seed {seed}");
        }
    }
}
