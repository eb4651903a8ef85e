//! The grids of the chunks that were used last.

use glam::UVec2;

use super::Ground;
use super::chunk::{Chunk, Grid, POINTS};
use super::tree::Tree;

/// A level keeps this many chunks each way, which is more than a view usually holds.
const WINDOW: u32 = 32;

type Slot = Option<(Chunk, Box<Grid>)>;

/// Each chunk has one slot, which it shares with those a whole window away. So nothing is searched,
/// and the largest map takes 30 MB at most.
pub struct Cache {
    levels: Vec<Vec<Slot>>,
}

impl Cache {
    pub fn new(tree: &Tree) -> Self {
        Self { levels: vec![vec![None; (WINDOW * WINDOW) as usize]; tree.root().level + 1] }
    }

    pub fn grid(&mut self, ground: &Ground, chunk: Chunk) -> &Grid {
        let UVec2 { x, y } = chunk.at % WINDOW;
        let slot = &mut self.levels[chunk.level][(y * WINDOW + x) as usize];
        let is_current = slot.as_ref().is_some_and(|(held, _)| *held == chunk);
        let (held, grid) =
            slot.get_or_insert_with(|| (chunk, Box::new([[Default::default(); POINTS]; POINTS])));
        if !is_current {
            *held = chunk;
            chunk.read(ground, grid);
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, uvec2};

    use super::*;
    use crate::{heightfield::HeightField, land::Land};

    #[test]
    fn a_walk_over_every_chunk_keeps_one_window_of_them() {
        let field = HeightField::from_fn(4097, 17, |column, _| column as f32);
        let Land { ground, mut cache, .. } = Land::new(field, Vec3::ONE);
        for x in (0..256).chain(0..256) {
            let grid = cache.grid(&ground, Chunk { level: 0, at: uvec2(x, 0) });
            assert_eq!(grid[0][0].w, 16.0 * x as f32);
        }
        assert_eq!(cache.levels.iter().flatten().flatten().count(), WINDOW as usize);
    }
}
