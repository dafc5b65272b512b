//! The words that the machine stores as one byte each.

/// The byte of the first keyword. The rest follow in order.
const FIRST_TOKEN: u8 = 128;

macro_rules! keywords {
    ($($name:ident $spelling:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Keyword {
            $($name,)*
        }

        impl Keyword {
            /// In the order of their bytes, which is also the order in which the tokeniser tries them.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub const fn spelling(self) -> &'static str {
                match self {
                    $(Self::$name => $spelling,)*
                }
            }
        }
    };
}

keywords! {
    End "END", For "FOR", Next "NEXT", Data "DATA", Input "INPUT", Del "DEL", Dim "DIM", Read "READ", Gr "GR",
    Text "TEXT", Pr "PR#", In "IN#", Call "CALL", Plot "PLOT", Hlin "HLIN", Vlin "VLIN", Hgr2 "HGR2", Hgr "HGR",
    Hcolor "HCOLOR=", Hplot "HPLOT", Draw "DRAW", Xdraw "XDRAW", Htab "HTAB", Home "HOME", Rot "ROT=", Scale "SCALE=",
    Shload "SHLOAD", Trace "TRACE", NoTrace "NOTRACE", Normal "NORMAL", Inverse "INVERSE", Flash "FLASH",
    Color "COLOR=", Pop "POP", Vtab "VTAB", Himem "HIMEM:", Lomem "LOMEM:", OnErr "ONERR", Resume "RESUME",
    Recall "RECALL", Store "STORE", Speed "SPEED=", Let "LET", Goto "GOTO", Run "RUN", If "IF", Restore "RESTORE",
    Ampersand "&", Gosub "GOSUB", Return "RETURN", Rem "REM", Stop "STOP", On "ON", Wait "WAIT", Load "LOAD",
    Save "SAVE", Def "DEF", Poke "POKE", Print "PRINT", Cont "CONT", List "LIST", Clear "CLEAR", Get "GET", New "NEW",
    Tab "TAB(", To "TO", Fn "FN", Spc "SPC(", Then "THEN", At "AT", Not "NOT", Step "STEP", Plus "+", Minus "-",
    Times "*", Divide "/", Power "^", And "AND", Or "OR", Greater ">", Equal "=", Less "<", Sgn "SGN", Int "INT",
    Abs "ABS", Usr "USR", Fre "FRE", Scrn "SCRN(", Pdl "PDL", Pos "POS", Sqr "SQR", Rnd "RND", Log "LOG", Exp "EXP",
    Cos "COS", Sin "SIN", Tan "TAN", Atn "ATN", Peek "PEEK", Len "LEN", Str "STR$", Val "VAL", Asc "ASC", Chr "CHR$",
    Left "LEFT$", Right "RIGHT$", Mid "MID$",
}

impl Keyword {
    pub fn from_byte(byte: u8) -> Option<Self> {
        Self::ALL.get(usize::from(byte.checked_sub(FIRST_TOKEN)?)).copied()
    }

    pub const fn byte(self) -> u8 {
        FIRST_TOKEN + self as u8
    }

    /// Whether a statement can begin with it.
    pub fn is_command(self) -> bool {
        self <= Self::New
    }

    /// Whether it is followed by an argument in brackets and gives a value.
    pub fn is_function(self) -> bool {
        self >= Self::Sgn
    }
}
