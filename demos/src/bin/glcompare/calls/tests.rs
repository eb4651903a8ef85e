use super::*;

/// Compares one frame of each program. Semicolons end the lines.
fn diff(original: &str, port: &str) -> CallDiff {
    let [original, port] = [original, port].map(|calls| {
        let lines = calls.split("; ").filter(|line| !line.is_empty()).chain(["SwapBuffers()"]);
        lines.flat_map(|line| [line, "\n"]).collect::<String>()
    });
    let frames = count_frames(original.as_bytes()).unwrap();
    compare(original.as_bytes(), port.as_bytes(), frames).unwrap()
}

/// Checks lines of the form `A == B` and `A != B`, both ways round.
#[track_caller]
fn check(cases: &str) {
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (a, b) = case.split_once("==").or(case.split_once("!=")).unwrap();
        for (a, b) in [(a.trim(), b.trim()), (b.trim(), a.trim())] {
            assert_eq!(diff(a, b).hunks.is_empty(), case.contains("=="), "{case}");
        }
    }
}

#[test]
fn sizes_and_types_are_spellings() {
    check(
        "glVertex3fv([1, 2, 3]) == glVertex3d(1, 2, 3)
        glVertex2i(1, 2) == glVertex4f(1, 2, 0, 1)
        glVertex2f(1, 2) != glVertex3f(1, 2, 1)
        glVertex3f(1, 2, 3) != glNormal3f(1, 2, 3)
        glColor3ub(255, 0, 0) == glColor4f(1, 0, 0, 1)
        glColor3ub(1, 0, 0) != glColor3f(1, 0, 0)
        glColor3i(1, 0, 0) != glColor3f(1, 0, 0)
        glColor3ub(254, 0, 0) != glColor3ub(255, 0, 0)
        glColor3f(1, 0, 0) != glColor4f(1, 0, 0, 0)
        glNormal3b(0, -128, 127) == glNormal3f(0, -1, 1)
        glNormal3s(0, 0, 1) != glNormal3f(0, 0, 1)
        glRotated(30, 0, 1, 0) == glRotatef(30, 0, 1, 0)
        glRectiv([0, 1], [2, 3]) == glRectf(0, 1, 2, 3)
        glEvalCoord1f(1) != glEvalCoord2f(1, 0)
        glFogf(GL_FOG_MODE, GL_EXP) == glFogiv(GL_FOG_MODE, [GL_EXP])
        glFogi(GL_FOG_END, 5) == glFogf(GL_FOG_END, 5)
        glFogiv(GL_FOG_COLOR, [1, 1, 1, 1]) != glFogfv(GL_FOG_COLOR, [1, 1, 1, 1])
        glFogiv(GL_FOG_COLOR, [2147483647, 0, 0, 0]) == glFogfv(GL_FOG_COLOR, [1, 0, 0, 0])
        glMultiTexCoord2fARB(GL_TEXTURE0, 1, 2) == glTexCoord3f(1, 2, 0)
        glMultiTexCoord2f(GL_TEXTURE1, 1, 2) != glTexCoord2f(1, 2)
        glMultiTexCoord2f(GL_TEXTURE1, 1, 2) == glMultiTexCoord4iv(GL_TEXTURE1, [1, 2, 0, 1])
        glActiveTextureARB(GL_TEXTURE1) == glActiveTexture(GL_TEXTURE1)",
    );
}

#[test]
fn formats_and_strides_are_spellings() {
    check(
        "glTexImage1D(T, 0, 3, 4, <12 bytes 0a>) == glTexImage1D(T, 0, GL_RGB, 4, <12 bytes 0a>)
        glTexImage1D(T, 0, 4, 4, <12 bytes 0a>) != glTexImage1D(T, 0, GL_RGB, 4, <12 bytes 0a>)
        glTexImage1D(T, 0, 3, 4, <12 bytes 0a>) != glTexImage1D(T, 0, 3, 4, <12 bytes 0b>)
        glVertexPointer(3, GL_FLOAT, 0, _) == glVertexPointer(3, GL_FLOAT, 12, _)
        glVertexPointer(3, GL_FLOAT, 0, _) != glVertexPointer(3, GL_FLOAT, 16, _)
        glNormalPointer(GL_SHORT, 0, _) == glNormalPointer(GL_SHORT, 6, _)",
    );
}

#[test]
fn rounding_is_no_difference() {
    check(
        "glRotatef(0.70000005, 0, 1, 0) == glRotated(0.7, 0, 1, 0)
        glRotatef(0.7, 0, 1, 0) != glRotatef(0.701, 0, 1, 0)
        glVertex2f(100, -0.0000087) == glVertex2d(100, 0)
        glVertex2f(100, 0.01) != glVertex2f(100, 0)
        glVertex2f(NaN, -0) == glVertex2f(NaN, 0)
        glVertex2f(NaN, 0) != glVertex2f(0, 0)
        glVertex2f(inf, 0) != glVertex2f(1, 0)
        glScalef(123456790, 1, 1) == glScaled(123456789, 1, 1)
        gluPerspective(45, 1.3333334, 1, 9) == gluPerspective(45, 1.3333333333333333, 1, 9)
        gluPerspective(45, 1, 0.01, 100000) != gluPerspective(45, 1, 0.02, 100000)
        glStencilMask(4294967295) != glStencilMask(4294967294)
        element([1, 2], [0.1]) == element([1, 2], [0.10000001])
        element([1, 2], [3]) != element([1], [2, 3])",
    );
}

#[test]
fn queries_and_waits_are_left_out() {
    check(
        "glGetError() = GL_NO_ERROR; glIsEnabled(GL_FOG) = GL_TRUE; glFlush(); glFinish() ==
        glRenderMode(GL_RENDER) = 1 == glRenderMode(GL_RENDER) = 2
        glEnable(GL_FOG) !=
        glEnable(GL_FOG); glEnd() != glEnd(); glEnable(GL_FOG)",
    );
}

#[test]
fn objects_go_by_first_use() {
    check(
        "glGenTextures(1, [1]); glBindTexture(T, 1) == glBindTextureEXT(T, 13)
        glBindTexture(T, 0) != glBindTexture(T, 1)
        glBindBuffer(B, 1); glBindBuffer(B, 2) == glBindBufferARB(B, 8); glBindBuffer(B, 3)
        glBeginQuery(Q, 1); glBeginQuery(Q, 1) != glBeginQuery(Q, 1); glBeginQuery(Q, 2)
        glGenLists(1) = 4; glNewList(4, C); glCallList(4) == glNewList(1, C); glCallList(1)
        glNewList(1, C); glNewList(2, C); glCallList(1) != glNewList(1, C); glNewList(2, C); glCallList(2)
        glCallList(1); glDeleteLists(1, 9); glCallList(1) == glCallList(5); glDeleteLists(5, 1); glCallList(6)
        glBindTexture(T, 1); glDeleteTextures(1, [1]) != glBindTexture(T, 1); glDeleteTextures(1, [2])
        glDeleteTextures(1, [0]) ==",
    );
}

#[test]
fn a_list_base_goes_by_the_lists_that_it_reaches() {
    let font = |first: u32, below: u32| {
        let lists: String = (0..96).map(|i| format!("glNewList({}, C); ", first + i)).collect();
        format!("glNewList(1, C); {lists}glListBase({}); glListBase(0)", first.wrapping_sub(below))
    };
    check(&format!("{} == {}", font(2, 32), font(1000, 32)));
    check(&format!("{} == {}", font(2, 0), font(1000, 0)));
    check(&format!("{} != {}", font(2, 32), font(1000, 31)));
    check(&format!("{} != {}", font(2, 32), font(2, 0)));
}

#[test]
fn a_difference_comes_with_its_frame_place_and_context() {
    let changed = diff("SwapBuffers(); a(); b(1); c()", "SwapBuffers(); a(); b(2)\tm.rs:7; c()");
    assert_eq!(changed.summary(), "The calls first differ in frame 2, at m.rs:7.");
    let rows = changed.hunks[0].iter().map(|row| format!("{}{}", row.change.sign(), row.text));
    assert_eq!(rows.collect::<String>(), " SwapBuffers() a()-b(1)+b(2) c() SwapBuffers()");

    let missing = diff("a(); b(); c()", "a()\tm.rs:6; c()\tm.rs:7");
    assert_eq!(missing.summary(), "The calls first differ in frame 1, after m.rs:6.");
}

#[test]
fn the_end_of_the_window_is_no_difference() {
    let calls: String = (0..2 * WINDOW).map(|i| format!("a({i}); ")).collect();
    let hunks = diff(&calls, &format!("extra(); {calls}")).hunks;
    assert_eq!(hunks.iter().flatten().filter(|row| row.change != Change::Same).count(), 1);
}

#[test]
fn unrelated_traces_give_a_short_diff() {
    let hunks = diff(&"a(); ".repeat(2 * WINDOW), &"b(); ".repeat(2 * WINDOW)).hunks;
    assert_eq!(hunks.iter().flatten().count(), 2 * (MAX_ROWS_IN_RUN + 1));
}
