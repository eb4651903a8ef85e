//! Random accumulation amid random state. The driver has no such buffer off screen, so the
//! reference is the arithmetic of section 4.2.4.

use compat_gl::*;
use engine::frame;

use super::call::Dice;
use super::{SIZE, drawing, seeds, settings};

fn integers(pname: GLenum) -> [i32; 4] {
    let mut values = [0; 4];
    glGetIntegerv(pname, &mut values);
    values
}

/// The colour buffer's components, from the bottom row up.
fn components() -> Vec<f32> {
    frame::read(SIZE).flipped().rgba.into_iter().map(|value| f32::from(value) / 255.0).collect()
}

/// The indices of the components that the scissor lets through.
fn scissored() -> impl Iterator<Item = usize> {
    let ([x, y, width, height], is_on) = (integers(GL_SCISSOR_BOX), glIsEnabled(GL_SCISSOR_TEST));
    (0..(4 * SIZE.width * SIZE.height) as usize).filter(move |i| {
        let (column, row) = (*i as i32 / 4 % SIZE.width as i32, *i as i32 / 4 / SIZE.width as i32);
        !is_on || ((x..x + width).contains(&column) && (y..y + height).contains(&row))
    })
}

fn check_operation(dice: &mut Dice, sums: &mut [f32], seed: u64) {
    let operation = dice.constant(&[GL_ACCUM, GL_LOAD, GL_MULT, GL_ADD, GL_RETURN, GL_RETURN]);
    // Sums beyond 1 are undefined, and twelve of these cannot get there.
    let value = dice.number(-0.02, 0.06)
        + match operation {
            GL_RETURN => 2.0,
            GL_MULT => 0.5,
            _ => 0.0,
        };
    let (mut colors, mask) = (components(), integers(GL_COLOR_WRITEMASK));
    glGetError();
    glAccum(operation, value);
    let is_known = (GL_ACCUM..=GL_ADD).contains(&operation);
    assert_eq!(glGetError(), if is_known { GL_NO_ERROR } else { GL_INVALID_ENUM }, "seed {seed}");
    for i in scissored() {
        match operation {
            GL_ACCUM => sums[i] += value * colors[i],
            GL_LOAD => sums[i] = value * colors[i],
            GL_MULT => sums[i] *= value,
            GL_ADD => sums[i] += value,
            GL_RETURN if mask[i % 4] != 0 => colors[i] = (value * sums[i]).clamp(0.0, 1.0),
            _ => {}
        }
    }
    let worst = components().iter().zip(colors).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(worst <= 1.0 / 255.0, "seed {seed}: {operation:#x} is off by {worst}");
}

#[test]
fn heeds_only_the_scissor_and_the_colour_mask() {
    for seed in seeds() {
        let dice = &mut Dice::new(seed);
        tests::on(Mode::Core, SIZE, || {
            let mut sums = vec![0.0; components().len()];
            for round in 0..12 {
                if round % 4 == 0 {
                    let color @ [red, green, blue, alpha] = dice.numbers(0.0, 0.25);
                    glClearAccum(red, green, blue, alpha);
                    glClear(GL_ACCUM_BUFFER_BIT);
                    scissored().for_each(|i| sums[i] = color[i % 4]);
                }
                (0..6).for_each(|_| settings::step(dice).run());
                drawing::step(dice).run();
                check_operation(dice, &mut sums, seed);
            }
        });
    }
}
