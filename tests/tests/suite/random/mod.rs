//! Seeded sequences of calls, valid and not, down both paths: all that they leave must agree.
//!
//! `RANDOM_SEEDS=100..5000` runs other seeds. A failure is shrunk to the calls that matter.

mod accumulation;
mod answers;
mod arrays;
mod call;
mod drawing;
mod pixels;
mod settings;
pub mod snapshot;
mod solid_textures;

use compat_gl::*;
use engine::frame::{self, Difference};
use tests::{on, picture};

use call::{Dice, Step};

const SIZE: engine::Size = engine::Size::new(96, 96);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Directly,
    Compiled,
    CompiledAndExecuted,
}

struct Run {
    errors: Vec<GLenum>,
    answers: Vec<answers::Answer>,
    state: snapshot::Snapshot,
    picture: engine::image::Image,
}

/// Mesa's lists lose track of current values, so the driver always gets the calls directly, which
/// the specification makes the same. `gl::lists` compares lists with lists.
fn run(steps: &[&Step], way: Way, mode: Mode) -> Run {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    drawing::backdrop();
    let mut errors = vec![];
    let runs = steps.chunk_by(|a, b| way != Way::Directly && a.is_listable() && b.is_listable());
    for some in runs.flat_map(|run| run.chunks(12)) {
        let is_listed = way != Way::Directly && mode == Mode::Core && some[0].is_listable();
        if is_listed {
            glNewList(1000, if way == Way::Compiled { GL_COMPILE } else { GL_COMPILE_AND_EXECUTE });
        }
        some.iter().for_each(|step| step.run());
        if is_listed {
            glEndList();
        }
        if is_listed && way == Way::Compiled {
            glCallList(1000);
        }
        errors.push(glGetError());
    }
    let (answers, state) = (answers::take(), snapshot::take());

    Run { errors, answers, state, picture: frame::read(SIZE) }
}

fn fault(steps: &[&Step], way: Way) -> Option<String> {
    let [core, native] =
        [Mode::Core, Mode::Native].map(|mode| on(mode, SIZE, || run(steps, way, mode)));
    let share = Difference::between(&core.picture, &native.picture).share();
    if core.errors != native.errors {
        Some(format!("errors: core {:x?}, native {:x?}", core.errors, native.errors))
    } else if picture::is_blank(&native.picture) {
        Some("the reference is blank".to_owned())
    } else {
        let pixels = (share > Difference::SHARE_TOLERANCE)
            .then(|| format!("{:.2}% of pixels differ", 100.0 * share));
        snapshot::difference(&core.state, &native.state)
            .or(answers::difference(&core.answers, &native.answers))
            .or(pixels)
    }
}

fn seeds() -> std::ops::Range<u64> {
    let seeds = std::env::var("RANDOM_SEEDS").unwrap_or("0..24".into());
    let (first, end) = seeds.split_once("..").expect("RANDOM_SEEDS is a range, such as 0..40");
    first.parse().unwrap()..end.parse().unwrap()
}

fn check(way: Way) {
    let mut reports = vec![];
    for seed in seeds() {
        let dice = &mut Dice::new(3 * seed + way as u64);
        let steps: Vec<Step> = (0..80)
            .flat_map(|i| match i % 16 {
                ..12 => vec![settings::step(dice)],
                12 => answers::steps(dice),
                _ => vec![drawing::step(dice)],
            })
            .collect();
        let mut steps: Vec<&Step> = steps.iter().collect();
        let Some(mut found) = fault(&steps, way) else { continue };
        for size in [32, 8, 2, 1] {
            for start in (0..steps.len()).step_by(size).rev() {
                let fewer = [&steps[..start], &steps[steps.len().min(start + size)..]].concat();
                if let Some(still) = fault(&fewer, way) {
                    (steps, found) = (fewer, still);
                }
            }
        }
        reports.push(format!(
            "seed {seed}, {way:?}: {found}\n{}",
            steps.iter().map(|step| step.text()).collect::<String>()
        ));
        if reports.len() == 3 {
            break;
        }
    }
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn directly() {
    check(Way::Directly);
}

#[test]
fn through_lists() {
    check(Way::Compiled);
}

#[test]
fn through_lists_that_execute() {
    check(Way::CompiledAndExecuted);
}
