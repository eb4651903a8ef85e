//! The keys of a PC's keyboard and the mouse's buttons, under SDL's names and numbers.

/// A key, by what it is labelled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(i32);

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Button {
    Unknown,
    Left,
    Middle,
    Right,
    X1,
    X2,
}

/// Marks the number of a key that types no character.
const SILENT: i32 = 1 << 30;

macro_rules! keys {
    (
        typing { $($typing:ident $character:literal,)* }
        editing { $($editing:ident $code:literal $word:literal,)* }
        silent { $($silent:ident $place:literal $name:literal,)* }
    ) => {
        #[allow(missing_docs)]
        impl Key {
            $(pub const $typing: Self = Self($character as i32);)*
            $(pub const $editing: Self = Self($code);)*
            $(pub const $silent: Self = Self(SILENT | $place);)*
        }

        const NAMED: &[(&str, Key)] = &[$(($word, Key::$editing),)* $(($name, Key::$silent),)*];
    };
}

keys! {
    typing {
        EXCLAIM '!', QUOTEDBL '"', HASH '#', DOLLAR '$', PERCENT '%', AMPERSAND '&', QUOTE '\'',
        LEFTPAREN '(', RIGHTPAREN ')', ASTERISK '*', PLUS '+', COMMA ',', MINUS '-', PERIOD '.',
        SLASH '/', NUM_0 '0', NUM_1 '1', NUM_2 '2', NUM_3 '3', NUM_4 '4', NUM_5 '5', NUM_6 '6',
        NUM_7 '7', NUM_8 '8', NUM_9 '9', COLON ':', SEMICOLON ';', LESS '<', EQUALS '=',
        GREATER '>', QUESTION '?', AT '@', LEFTBRACKET '[', BACKSLASH '\\', RIGHTBRACKET ']',
        CARET '^', UNDERSCORE '_', BACKQUOTE '`', A 'a', B 'b', C 'c', D 'd', E 'e', F 'f', G 'g',
        H 'h', I 'i', J 'j', K 'k', L 'l', M 'm', N 'n', O 'o', P 'p', Q 'q', R 'r', S 's', T 't',
        U 'u', V 'v', W 'w', X 'x', Y 'y', Z 'z',
    }
    editing {
        BACKSPACE 8 "Backspace", TAB 9 "Tab", RETURN 13 "Return", ESCAPE 27 "Escape",
        SPACE 32 "Space", DELETE 127 "Delete",
    }
    silent {
        CAPSLOCK 57 "CapsLock", F1 58 "F1", F2 59 "F2", F3 60 "F3", F4 61 "F4", F5 62 "F5",
        F6 63 "F6", F7 64 "F7", F8 65 "F8", F9 66 "F9", F10 67 "F10", F11 68 "F11", F12 69 "F12",
        PRINTSCREEN 70 "PrintScreen", SCROLLLOCK 71 "ScrollLock", PAUSE 72 "Pause",
        INSERT 73 "Insert", HOME 74 "Home", PAGEUP 75 "PageUp", END 77 "End",
        PAGEDOWN 78 "PageDown", RIGHT 79 "Right", LEFT 80 "Left", DOWN 81 "Down", UP 82 "Up",
        NUMLOCKCLEAR 83 "Numlock", KP_DIVIDE 84 "Keypad /", KP_MULTIPLY 85 "Keypad *",
        KP_MINUS 86 "Keypad -", KP_PLUS 87 "Keypad +", KP_ENTER 88 "Keypad Enter",
        KP_1 89 "Keypad 1", KP_2 90 "Keypad 2", KP_3 91 "Keypad 3", KP_4 92 "Keypad 4",
        KP_5 93 "Keypad 5", KP_6 94 "Keypad 6", KP_7 95 "Keypad 7", KP_8 96 "Keypad 8",
        KP_9 97 "Keypad 9", KP_0 98 "Keypad 0", KP_PERIOD 99 "Keypad .", LCTRL 224 "Left Ctrl",
        LSHIFT 225 "Left Shift", LALT 226 "Left Alt", LGUI 227 "Left GUI", RCTRL 228 "Right Ctrl",
        RSHIFT 229 "Right Shift", RALT 230 "Right Alt", RGUI 231 "Right GUI",
    }
}

impl Key {
    /// The key of one character, or of a name such as `Left`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let typing = name.parse::<char>().ok().map(|key| Self(key.to_ascii_lowercase() as i32));
        typing.or_else(|| Some(NAMED.iter().find(|key| key.0.eq_ignore_ascii_case(name))?.1))
    }

    /// The character that it types without Shift, or a number beyond all characters.
    pub fn into_i32(self) -> i32 {
        self.0
    }
}
