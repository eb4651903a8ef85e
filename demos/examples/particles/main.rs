//! A fountain of blended sparks.
//!
//! Keys:
//!   Left, Right  Change the wind
//!   Space        Stir the sparks up
//!   Escape       Quit
use engine::glut::*;

const COUNT: usize = 600;
const SIDE: i32 = 32;

struct Spark {
    x: f32,
    y: f32,
    dx: f32,
    dy: f32,
    life: f32,
}

#[derive(Default)]
struct State {
    sparks: Vec<Spark>,
    wind: f32,
    last_time: i32,
}

fn between(low: f32, high: f32) -> f32 {
    low + (high - low) * (rand() as f32 / RAND_MAX as f32)
}

fn launch() -> Spark {
    let (dx, dy) = (between(-0.45, 0.45), between(1.5, 2.3));
    Spark { x: 0.0, y: -0.85, dx, dy, life: between(1.0, 2.6) }
}

fn advance(spark: &mut Spark, wind: f32, seconds: f32) {
    spark.dx += wind * seconds;
    spark.dy -= 1.6 * seconds;
    spark.x += spark.dx * seconds;
    spark.y += spark.dy * seconds;
    spark.life -= seconds;
    if spark.life < 0.0 {
        *spark = launch();
    }
}

fn init(state: &mut State) {
    let mut glow = Vec::new();

    for i in 0..SIDE * SIDE {
        let distance = f32::hypot((i % SIDE) as f32 - 15.5, (i / SIDE) as f32 - 15.5) / 15.5;
        let light = f32::max(1.0 - distance, 0.0);
        glow.push((255.0 * light * light) as GLubyte);
    }
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_ALPHA, SIDE, SIDE, GL_ALPHA, GL_UNSIGNED_BYTE, &glow);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
    glClearColor(0.02, 0.01, 0.06, 1.0);

    // Each spark gets a head start, so that the fountain is already playing.
    srand(7);
    for i in 0..COUNT {
        state.sparks.push(launch());
        for _ in 0..i % 120 {
            advance(&mut state.sparks[i], state.wind, 0.02);
        }
    }
}

fn display(state: &mut State) {
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_QUADS);
    for spark in &state.sparks {
        glColor4f(1.0, 0.2 + 0.25 * spark.life, 0.15 * spark.life, spark.life);
        for (s, t) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            glTexCoord2f(s, t);
            glVertex2f(spark.x + 0.14 * (s - 0.5), spark.y + 0.14 * (t - 0.5));
        }
    }
    glEnd();
    glutSwapBuffers();
}

fn idle(state: &mut State) {
    let time = glutGet(GLUT_ELAPSED_TIME);

    for spark in &mut state.sparks {
        advance(spark, state.wind, (time - state.last_time) as f32 / 1000.0);
    }
    state.last_time = time;
    glutPostRedisplay();
}

fn keyboard(state: &mut State, key: u8, _x: i32, _y: i32) {
    match key {
        b' ' => state.sparks.iter_mut().for_each(|spark| spark.dx += between(-1.0, 1.0)),
        27 => glutLeaveMainLoop(),
        _ => {}
    }
}

fn special(state: &mut State, key: i32, _x: i32, _y: i32) {
    match key {
        GLUT_KEY_LEFT => state.wind -= 0.1,
        GLUT_KEY_RIGHT => state.wind += 0.1,
        _ => {}
    }
}

fn reshape(width: i32, height: i32) {
    let aspect = width as f64 / height as f64;

    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluOrtho2D(-aspect, aspect, -1.0, 1.0);
    glMatrixMode(GL_MODELVIEW);
}

fn main() -> ExitCode {
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB);
    glutInitWindowSize(640, 480);
    glutMainLoop("Particles", || {
        let mut state = State::default();
        init(&mut state);
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutKeyboardFunc(keyboard);
        glutSpecialFunc(special);
        glutIdleFunc(idle);
        Ok(state)
    })
}
