//! A strict ESC/POS reader, written from the command reference and not from Sello's encoder.

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Init,
    LeaveKanji,
    CodePage(u8),
    Style,
    Text(Vec<u8>),
    NewLine,
    Raster { row_bytes: usize, dots: Vec<u8> },
    QrSetting,
    QrData(Vec<u8>),
    QrPrint,
    Cut(u8),
    Pulse,
    Status(u8),
}

/// The next command and its length, or `None` if the bytes stop inside it. Panics on an unknown command.
pub fn next(bytes: &[u8]) -> Option<(Command, usize)> {
    let number = |low: &u8, high: &u8| usize::from(u16::from_le_bytes([*low, *high]));
    Some(match bytes {
        [0x1b, b'@', ..] => (Command::Init, 2),
        [0x1c, b'.', ..] => (Command::LeaveKanji, 2),
        [0x1b, b't', page, ..] => (Command::CodePage(*page), 3),
        [0x1b, b'E', 0 | 1, ..] | [0x1d, b'B', 0 | 1, ..] | [0x1d, b'!', 0 | 1, ..] | [0x1b, b'a', 0..=2, ..] => {
            (Command::Style, 3)
        }
        [0x1b, b'p', 0, on @ 1..=255, off, ..] if on <= off => (Command::Pulse, 5),
        [0x1d, b'V', kind @ (65 | 66), _, ..] => (Command::Cut(*kind), 4),
        [0x10, 0x04, question @ 1..=4, ..] => (Command::Status(*question), 3),
        [0x1d, b'v', b'0', 0, x_low, x_high, y_low, y_high, rest @ ..] => {
            let (row_bytes, rows) = (number(x_low, x_high), number(y_low, y_high));
            assert!(row_bytes > 0 && rows > 0, "an empty raster");
            (Command::Raster { row_bytes, dots: rest.get(..row_bytes * rows)?.to_vec() }, 8 + row_bytes * rows)
        }
        [0x1d, b'(', b'k', low, high, rest @ ..] => {
            let command = match rest.get(..number(low, high))? {
                // Model 2, a module size, and level M.
                [49, 65, 50, 0] | [49, 67, 1..=16] | [49, 69, 49] => Command::QrSetting,
                [49, 80, 48, data @ ..] => Command::QrData(data.to_vec()),
                [49, 81, 48] => Command::QrPrint,
                other => panic!("unknown QR command {other:02x?}"),
            };
            (command, 5 + number(low, high))
        }
        [b'\n', ..] => (Command::NewLine, 1),
        [0x20..=0x7e | 0x80..=0xff, ..] => {
            let text: Vec<u8> = bytes.iter().copied().take_while(|byte| *byte >= 0x20 && *byte != 0x7f).collect();
            (Command::Text(text.clone()), text.len())
        }
        _ if bytes.len() < 8 => return None,
        _ => panic!("unknown command {:02x?}", &bytes[..8]),
    })
}

pub fn parse(mut bytes: &[u8]) -> Vec<Command> {
    let mut commands = Vec::new();
    while !bytes.is_empty() {
        let (command, length) = next(bytes).unwrap_or_else(|| panic!("unknown or truncated command {bytes:02x?}"));
        commands.push(command);
        bytes = &bytes[length..];
    }
    commands
}

/// The text bytes, with their line ends.
pub fn text_bytes(commands: &[Command]) -> Vec<u8> {
    let bytes = |command: &Command| match command {
        Command::Text(text) => text.clone(),
        Command::NewLine => vec![b'\n'],
        _ => Vec::new(),
    };
    commands.iter().flat_map(bytes).collect()
}

/// All the rasters, one under the other, as a PBM picture `paper_dots` wide.
pub fn picture(commands: &[Command], paper_dots: usize) -> Vec<u8> {
    let mut rows = Vec::new();
    for command in commands {
        if let Command::Raster { row_bytes, dots } = command {
            assert!(row_bytes * 8 <= paper_dots, "a raster is wider than the paper");
            rows.extend(dots.chunks(*row_bytes).map(|row| [row, &vec![0; paper_dots / 8 - row_bytes]].concat()));
        }
    }
    [format!("P4 {paper_dots} {}\n", rows.len()).into_bytes(), rows.concat()].concat()
}

#[test]
fn the_parser_refuses_unknown_and_truncated_commands() {
    for bad in [&b"\x1bp\x00"[..], b"\x1bZ some text", b"\x1dv0\x00\x01\x00\x02\x00\xff", b"text\x07 and more"] {
        assert!(std::panic::catch_unwind(|| parse(bad)).is_err(), "{bad:02x?}");
    }
}
