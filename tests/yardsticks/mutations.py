"""Changes to one line of a tutorial's port: mistakes, and rewrites that do no harm."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

CALL = re.compile(r"(?P<head>\s*(?:\S+ => )?)(?P<name>gl\w+)\((?P<arguments>.*)\)(?P<tail>[;,])$")
# Of GLUT, only what draws is changed. The rest has no call that glcompare could name.
WINDOW_CALL = re.compile(r"glut(?!Solid|Wire|Bitmap|Stroke)|glFlush")
KEY_HANDLER = re.compile(r"(?P<key>\s*(?:b'.'|GLUT_KEY_\w+)) => ")
NUMBER = re.compile(r"(?<![\w.\[])\d+(\.\d+)?(?![\w.])|(?<=&\[)\d+(\.\d+)")
# Each word can be mistaken for another of its row.
CONFUSIONS = [row.split() for row in """
    glEnable glDisable
    glEnableClientState glDisableClientState
    glTranslatef glScalef
    glPushMatrix glPopMatrix
    glutSolidTorus glutWireTorus
    glutSolidCube glutWireCube glutSolidTeapot
    glutSolidCone glutWireCone
    glutSolidSphere glutWireSphere
    GL_TRUE GL_FALSE
    GL_QUADS GL_LINES GL_TRIANGLES GL_QUAD_STRIP
    GL_MODELVIEW GL_PROJECTION
    GL_LINEAR GL_NEAREST
    GL_TEXTURE_MIN_FILTER GL_TEXTURE_MAG_FILTER
    GL_RGB GL_BGR
    GL_MODULATE GL_REPLACE GL_ADD
    GL_LIGHT0 GL_LIGHT1
    GL_LIGHTING GL_DEPTH_TEST GL_BLEND GL_FOG GL_STENCIL_TEST GL_COLOR_MATERIAL GL_AUTO_NORMAL GL_CULL_FACE
    GL_AMBIENT GL_DIFFUSE GL_SPECULAR GL_AMBIENT_AND_DIFFUSE GL_POSITION
    GL_FRONT GL_BACK
    GL_ONE GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA
    GL_ALWAYS GL_EQUAL GL_NEVER
    GL_KEEP GL_INCR
    GL_COLOR_BUFFER_BIT GL_DEPTH_BUFFER_BIT GL_STENCIL_BUFFER_BIT
    GL_EXP2 GL_EXP
    GL_S GL_T
    GL_SPHERE_MAP GL_OBJECT_LINEAR
    GL_FILL GL_LINE
    GL_VERTEX_ARRAY GL_COLOR_ARRAY
""".strip().splitlines()]

REPEATABLE = re.compile(r"gl(Enable|Disable|Color|Normal|TexCoord|TexParam|Light|Material|MatrixMode|LoadIdentity|Clear|Bind|Fog|Viewport)")
INDEPENDENT = re.compile(r"gl(Enable|Disable|ClearColor|Fog|TexParameter|TexEnv|TexGen|BlendFunc|Stencil|ColorMask|Normal|TexCoord)")
RESPELLINGS = {
    "glVertex3f": "glVertex4f({0}, {1}, {2}, 1.0)",
    "glVertex2f": "glVertex3fv(&[{0}, {1}, 0.0])",
    "glColor3f": "glColor4fv(&[{0}, {1}, {2}, 1.0])",
    "glTexCoord2f": "glMultiTexCoord2f(GL_TEXTURE0, {0}, {1})",
    "glTranslatef": "glTranslatef({0}, 0.0, 0.0); glTranslated(0.0, ({1}) as f64, ({2}) as f64)",
    "glRotatef": "for _ in 0..2 {{ glRotatef(({0}) / 2.0, {1}, {2}, {3}) }}",
    "glScalef": "glScalef({0}, 1.0, 1.0); glScalef(1.0, {1}, {2})",
    "glLoadIdentity": "glLoadMatrixf(&std::array::from_fn::<_, 16, _>(|i| f32::from(i % 5 == 0)))",
    "gluOrtho2D": "glOrtho({0}, {1}, {2}, {3}, -1.0, 1.0)",
    "gluPerspective": "let y = f64::to_radians({0} / 2.0).tan() * {2}; let x = y * ({1}); glFrustum(-x, x, -y, y, {2}, {3})",
    "gluLookAt": "gluLookAt(0.0, 0.0, 0.0, {3} - {0}, {4} - {1}, {5} - {2}, {6}, {7}, {8}); glTranslated(-{0}, -{1}, -{2})",
    "glClear": "for bit in 0..16 {{ glClear(({0}) & 0x8000 >> bit) }}",
    "glClearColor": "glClearColor(1.0, 0.0, 1.0, 0.0); glClearColor({0}, {1}, {2}, {3})",
    "glViewport": "glViewport({0}, {1}, {2}, {3}); glPushAttrib(GL_ALL_ATTRIB_BITS); glEnable(GL_FOG); glLineWidth(5.0); glPopAttrib()",
    "glMatrixMode": "glMatrixMode({0}); glPushMatrix(); glScalef(2.0, 2.0, 2.0); glPopMatrix()",
    "glEnable": "glEnable({0}); glAlphaFunc(GL_GREATER, 0.5); glHint(GL_FOG_HINT, GL_DONT_CARE); glGetError()",
    "glBegin": "glPointSize(3.0); glBegin({0})",
}


class Mutant(NamedTuple):
    kind: str  # "argument", "call", "deletion", "key" or "harmless"
    line: int  # from 1
    name: str  # the function that the line called
    statements: dict[int, str]  # by line. A key handler has none, and is switched off.


def split(arguments: str) -> list[str]:
    parts, depth = [""], 0
    for letter in arguments:
        depth += (letter in "([{") - (letter in ")]}")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def calls(lines: list[str]) -> dict[int, re.Match[str]]:
    found = {number: CALL.match(line) for number, line in enumerate(lines, 1)}
    return {number: call for number, call in found.items() if call and not WINDOW_CALL.match(call["name"])}


def statement(call: re.Match[str]) -> str:
    return f"{call['name']}({call['arguments']})"


def wrong_forms(text: str, random: Random) -> Iterator[tuple[str, str]]:
    yield "deletion", ""
    for word in re.finditer(r"\w+", text):
        for row in (row for row in CONFUSIONS if word[0] in row):
            other = random.choice([other for other in row if other != word[0]])
            yield "call" if word.start() == 0 else "argument", text[: word.start()] + other + text[word.end() :]
    for number in NUMBER.finditer(text):
        value = float(number[0])
        reals = [value * 1.5 + 0.25, value / 2 - 0.1, value + 0.02]
        other = f"({random.choice(reals):.3f})" if "." in number[0] else str(int(value) + 1)
        yield "argument", text[: number.start()] + other + text[number.end() :]


def mistakes(lines: list[str], random: Random) -> list[Mutant]:
    return [
        Mutant(kind, number, call["name"], {number: text})
        for number, call in calls(lines).items()
        for kind, text in wrong_forms(statement(call), random)
    ]


def deaf_keys(lines: list[str]) -> list[Mutant]:
    return [Mutant("key", number, "", {}) for number, line in enumerate(lines, 1) if KEY_HANDLER.match(line)]


def rewrites(lines: list[str]) -> list[Mutant]:
    found, every = [], calls(lines)
    for number, call in every.items():
        name, text, forms = call["name"], statement(call), []
        if REPEATABLE.match(name):
            forms.append({number: f"{text}; {text}"})
        if name in RESPELLINGS:
            forms.append({number: RESPELLINGS[name].format(*split(call["arguments"]))})
        after = every.get(number + 1)
        if after and INDEPENDENT.match(name) and INDEPENDENT.match(after["name"]):
            forms.append({number: statement(after), number + 1: text})
        found += [Mutant("harmless", number, name, statements) for statements in forms]
    return found


def switchable(lines: list[str], mutants: list[Mutant]) -> str:
    """The source with every mutant in it, on the same lines. `mutant()` chooses one by its index."""
    lines = list(lines)
    for number, call in calls(lines).items():
        arms = "".join(f"{i} => {{ {it.statements[number]}; }} " for i, it in enumerate(mutants) if number in it.statements)
        lines[number - 1] = f"{call['head']}match mutant() {{ {arms}_ => {{ {statement(call)}; }} }}{call['tail']}"
    for index, mutant in enumerate(mutants):
        if mutant.kind == "key":
            lines[mutant.line - 1] = KEY_HANDLER.sub(rf"\g<key> if mutant() != {index} => ", lines[mutant.line - 1])
    return "\n".join(lines)
