//! A glow in each nozzle, and the sparks that stream from it.

use anyhow::Result;
use fastrand::Rng;
use glam::{Mat4, Vec3, vec3};

use super::airframe::NOZZLE;
use crate::glow::Glow;

const PARTICLES: usize = 250;
/// Steps from the nozzle to going out.
const LIFETIME: f32 = 20.0;
const NOZZLES: [Vec3; 2] = [NOZZLE, vec3(-NOZZLE.x, NOZZLE.y, NOZZLE.z)];

struct Particle {
    /// From 0 at the nozzle to 1.
    age: f32,
    /// Where it goes out, from the nozzle.
    path: Vec3,
}

pub struct Exhaust {
    glow: Glow,
    particles: Vec<Particle>,
    random: Rng,
    afterburner: bool,
}

impl Exhaust {
    pub fn new() -> Result<Self> {
        let mut random = Rng::with_seed(1);
        let particle = |_| Particle { age: random.f32(), path: path(&mut random) };
        let particles = (0..PARTICLES).map(particle).collect();
        Ok(Self { glow: Glow::new()?, particles, random, afterburner: false })
    }

    pub fn step(&mut self, afterburner: bool) {
        self.afterburner = afterburner;
        for particle in &mut self.particles {
            particle.age += 1.0 / LIFETIME;
            if particle.age >= 1.0 {
                *particle = Particle { age: particle.age - 1.0, path: path(&mut self.random) };
            }
        }
    }

    pub fn draw(&self, model_view: Mat4) {
        let (colour, length) =
            if self.afterburner { (vec3(1.0, 0.5, 0.0), 2.4) } else { (vec3(0.5, 0.5, 1.0), 1.2) };
        let glows = NOZZLES.map(|nozzle| (nozzle + 0.1 * Vec3::Z, 0.6, 1.0));
        let sparks = self.particles.iter().zip(NOZZLES.iter().cycle()).map(|(particle, nozzle)| {
            let Particle { age, path } = *particle;
            (nozzle + path * age * length, 0.3 - 0.15 * age, 0.22 * (1.0 - age))
        });
        self.glow.draw(model_view, colour, glows.into_iter().chain(sparks));
    }
}

fn path(random: &mut Rng) -> Vec3 {
    let mut scatter = || 0.2 * (random.f32() - 0.5);
    vec3(scatter(), scatter(), 1.0 + scatter())
}
