//! Receipts read back by a strict parser, Python's codecs, zbar and poppler.

use std::{env, fs, path::Path, process::Command as Program};

use sello_core::{
    Message,
    document::{Document, Purpose, Reason, Stamp, State},
    money::{Currency, Money, Percent, Quantity},
    policy::Cause,
    pricing::{self, Discount, Prices},
    sale::{Environment, Issuer, Sale, SoldLine},
    tender::{Method, Payment},
};
use sello_receipt::{
    Bitmap, Block, Branding, CodePage, Profile, Proof, QrMode, Receipt, Row, Standing, presets,
    render::{self, Sheet},
    set, test_page,
};

use crate::support::{escpos::Command, *};

const STAMP: &str = "3F2A-91C0-77DE-0B14-A5C8";
const NUMBER: &str = "T1-000042";
const ROLLS: [Profile; 2] = [Profile::ROLL_58, Profile::ROLL_80];

fn stamp() -> Stamp {
    Stamp { authority_id: "DA-00000042".into(), code: STAMP.into(), ..Stamp::default() }
}

fn document(state: State) -> Document {
    Document {
        id: Default::default(),
        tenant_id: Default::default(),
        sale_id: Default::default(),
        regime: "demo".into(),
        environment: Environment::Production,
        series: "T1".into(),
        ordinal: 42,
        number: NUMBER.into(),
        state,
        submitted_at: None,
        error: None,
        retry_count: 0,
        purpose: Purpose::Sale,
        supersedes: None,
    }
}

fn provisional() -> Standing {
    Standing::Provisional { number: NUMBER.into(), cause: Cause::Offline }
}

fn cancelled(reason: &str) -> Standing {
    Standing::Cancelled { number: NUMBER.into(), reason: Message::verbatim(reason) }
}

fn stamped(qr_text: &str) -> Standing {
    let accepted = State::Accepted {
        stamp: Stamp { warnings: vec![Message::verbatim(qr_text)], ..stamp() },
        cancel_refused: None,
    };
    Standing::Stamped(Proof::of(&document(accepted)).unwrap())
}

/// As the demo regime does, but with the QR text that `stamped` put among the warnings.
fn show_stamp(stamp: &Stamp) -> Vec<Block> {
    let legend = Block::Centred("Stamped by the demo authority".into());
    vec![
        legend,
        Block::Strong(stamp.code.clone()),
        Block::Centred(stamp.authority_id.clone()),
        Block::Qr(stamp.warnings[0].to_string()),
    ]
}

fn receipt(names: &[&str], standing: Standing) -> Receipt {
    let rate = |percent: u32| Percent::from_millionths(percent * 10_000).unwrap();
    let goods = [(2_000, 435, 10, None), (347, 1_890, 4, None), (1_000, 150, 21, Some(Discount::Percent(rate(10))))];
    let lines: Vec<_> = (goods.iter().cycle().take(names.len()))
        .map(|&(quantity, price, tax, discount)| pricing::Line {
            gross: Money(price).times(Quantity(quantity)).unwrap(),
            saved: Money::ZERO,
            tax: rate(tax),
            discount,
        })
        .collect();
    let priced = pricing::price(&lines, Some(Discount::Amount(Money(100))), Prices::IncludeTax).unwrap();
    let sold = goods.iter().cycle().zip(priced.lines).zip(names);
    let sold = sold.map(|((&(quantity, price, tax, _), amounts), name)| SoldLine {
        barcode: None,
        returns_line: None,
        product_id: None,
        description: name.to_string(),
        quantity: Quantity(quantity),
        by_weight: !Quantity(quantity).is_whole(),
        unit_price: Money(price),
        tax: rate(tax),
        savings: Vec::new(),
        note: String::new(),
        amounts,
    });
    let sale = Sale {
        id: Default::default(),
        tenant_id: Default::default(),
        till_id: Default::default(),
        sold_at: "2027-03-09T18:30:00Z".parse().unwrap(),
        time_is_estimate: false,
        currency: Currency::EUR,
        prices: Prices::IncludeTax,
        lines: sold.collect(),
        taxes: priced.taxes,
        payments: vec![Payment::new(Method::Cash, priced.total.plus(Money(439)).unwrap())],
        total: priced.total,
        rounding: Money::ZERO,
        change: Money(439),
        note: String::new(),
        refund_of: None,
        customer_id: None,
    };
    Receipt {
        sale,
        descriptions: names.iter().map(|name| name.to_string()).collect(),
        issuer: Issuer {
            name: "Corner Market".into(),
            tax_id: "DEMO-000001".into(),
            address: "12 Example Street, Madrid".into(),
        },
        branding: Branding { logo: None, header: String::new(), footer: "Thank you".into() },
        customer: None,
        original_number: None,
        takes_back: None,
        till: "Till 1".into(),
        time_zone: chrono_tz::Europe::Madrid,
        language: Default::default(),
        environment: Environment::Production,
        standing,
        copy: false,
    }
}

fn usual(standing: Standing) -> Receipt {
    receipt(
        &["Ground coffee 250 g", "Manchego cheese", "Gift wrap with a hand-tied ribbon and a greeting card"],
        standing,
    )
}

fn printed(blocks: &[Block], profile: &Profile) -> Vec<Command> {
    escpos::parse(&render::escpos(&set(blocks, profile.columns).unwrap(), profile).unwrap())
}

fn pdf(receipt: &Receipt, sheet: Sheet) -> Vec<u8> {
    render::pdf(receipt.number(), &set(&receipt.blocks(show_stamp).unwrap(), sheet.columns()).unwrap(), sheet).unwrap()
}

/// Runs a shell line in a folder that holds `bytes` as the file `input`.
pub fn read_back(bytes: &[u8], line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), bytes).unwrap();
    run(Program::new("sh").args(["-ec", line]).current_dir(folder.path()))
}

pub fn pdf_text(pdf: &[u8]) -> String {
    read_back(pdf, "qpdf --check input >&2; pdftotext -layout input -")
}

pub fn matches_golden(name: &str, paper: &str) {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/golden/{name}.txt"));
    if env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(&golden, paper).unwrap();
    }
    assert_eq!(paper, fs::read_to_string(golden).unwrap(), "{name}");
}

#[test]
fn each_kind_of_paper_matches_its_golden_file() {
    let valid = usual(stamped("sello-demo:T1-000042"));
    for (name, blocks) in [
        ("stamped", valid.blocks(show_stamp).unwrap()),
        ("copy", Receipt { copy: true, ..valid.clone() }.blocks(show_stamp).unwrap()),
        ("sandbox", Receipt { environment: Environment::Sandbox, ..valid.clone() }.blocks(show_stamp).unwrap()),
        ("provisional", usual(provisional()).blocks(show_stamp).unwrap()),
        ("cancelled", usual(cancelled("Wrong item")).blocks(show_stamp).unwrap()),
        ("test-page", test_page(&Profile::ROLL_58, &Branding::default(), Default::default())),
    ] {
        let widths = if name == "stamped" { &[32, 48, Sheet::A4.columns()][..] } else { &[32] };
        let paper = widths
            .iter()
            .map(|columns| render::text(&set(&blocks, *columns).unwrap(), *columns))
            .collect::<Vec<_>>()
            .join("\n");
        matches_golden(name, &paper);
        for preset in presets() {
            let commands = printed(&blocks, &preset.profile);
            assert_eq!(commands[..3], [Command::Init, Command::LeaveKanji, Command::CodePage(19)]);
            let has_code = commands.iter().any(|command| matches!(command, Command::Raster { .. } | Command::QrPrint));
            assert_eq!(has_code, !matches!(name, "provisional" | "cancelled"), "{name} on {:?}", preset.name);
        }
    }
}

#[test]
fn only_an_accepted_document_yields_a_stamp_to_print() {
    let refused = Some(Reason::new("E", Message::verbatim("Too late")));
    for state in [
        State::NEW,
        State::Cancelling { stamp: stamp(), asked: false },
        State::Cancelled { stamp: stamp(), unasked: false },
        State::Accepted { stamp: stamp(), cancel_refused: refused },
    ] {
        assert!(Proof::of(&document(state.clone())).is_none(), "{state:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn qr_codes_scan_back_from_rasters_and_pdfs_at_both_widths() {
    let long: String =
        "https://qr.example/consulta?p=35270312345678000195|2|1|aB3dE/+=".chars().cycle().take(465).collect();
    for expected in ["sello-demo:T1-000042:15.61", &long] {
        let receipt = usual(stamped(expected));
        for profile in ROLLS {
            let picture =
                escpos::picture(&printed(&receipt.blocks(show_stamp).unwrap(), &profile), profile.dots as usize);
            assert_eq!(
                read_back(&picture, "mv input qr.pbm; zbarimg -q --raw qr.pbm").trim(),
                expected,
                "{} dots",
                profile.dots
            );
        }
        for sheet in [Sheet::Roll { columns: 32 }, Sheet::Roll { columns: 48 }, Sheet::A4] {
            let pdf = pdf(&receipt, sheet);
            assert_eq!(
                read_back(&pdf, "pdftoppm -r 203 -gray -singlefile input page; zbarimg -q --raw page.pgm").trim(),
                expected,
                "{sheet:?}"
            );
            assert!(pdf_text(&pdf).contains(STAMP));
        }
        let native = printed(&receipt.blocks(show_stamp).unwrap(), &Profile { qr: QrMode::Native, ..Profile::ROLL_80 });
        assert_eq!(native.contains(&Command::QrData(expected.into())), expected.len() <= 255);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn latin_text_and_the_euro_decode_with_pythons_codecs() {
    let western = "€ pão Ôlá ¿ñ? ® -1.";
    for (code_page, codec, name) in [
        (CodePage::Pc858, "cp858", western),
        (CodePage::Windows1252, "cp1252", western),
        (CodePage::Pc850, "cp850", "pão Ôlá Ò"),
        (CodePage::Pc860, "cp860", "pão Ôlá"),
        (CodePage::Pc437, "cp437", "café ñ"),
        (CodePage::Pc852, "cp852", "čaj łódź"),
        (CodePage::Windows1250, "cp1250", "€ čaj łódź"),
        (CodePage::Pc866, "cp866", "Хлеб"),
        (CodePage::Windows1251, "cp1251", "€ Хлеб"),
    ] {
        let bytes = escpos::text_bytes(&printed(
            &receipt(&[name], stamped("q")).blocks(show_stamp).unwrap(),
            &Profile { code_page, ..Profile::ROLL_58 },
        ));
        let decoded =
            read_back(&bytes, &format!("python3 -X utf8 -c 'print(open(\"input\", encoding=\"{codec}\").read())'"));
        assert!(decoded.contains(name), "{codec}: {decoded}");
    }
    let decomposed = printed(&[Block::Centred("pa\u{303}o".into())], &Profile::ROLL_58);
    assert!(contains(&escpos::text_bytes(&decomposed), b"p\xc6o"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_line_outside_the_code_page_is_drawn_and_stays_text_in_the_pdf() {
    let receipt = receipt(&["Φέτα 200 g", "Хлеб", "寿司"], provisional());
    let commands = printed(&receipt.blocks(show_stamp).unwrap(), &Profile::ROLL_58);
    let inked =
        commands.iter().filter(|c| matches!(c, Command::Raster { dots, .. } if dots.iter().any(|byte| *byte != 0)));
    assert_eq!(inked.count(), 3);
    assert!(escpos::text_bytes(&commands).is_ascii());
    let text = pdf_text(&pdf(&receipt, Sheet::A4));
    assert!(text.contains("Φέτα") && text.contains("Хлеб"));
}

#[test]
fn no_text_becomes_a_command_or_pushes_an_amount_out_of_line() {
    let pieces = [
        "\x1bp\0\x19\u{fa}",
        "\x1dV\0",
        "\x10\x14\x01",
        "\n",
        "\r",
        "\t",
        "\0",
        "\x7f",
        "\u{9b}",
        "\u{202e}",
        " ",
        "é",
        "€",
        "Ж",
        "😀",
        "e\u{301}",
        "word",
        "WWWWWWWWWWWWWWWWWWWW",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let hostile: String = (0..rng.usize(1..30)).map(|_| rng.choice(pieces).unwrap()).collect();
        let mut receipt = receipt(&[hostile.as_str(); 3], cancelled(&hostile));
        (receipt.issuer.name, receipt.till, receipt.branding.footer) =
            (hostile.clone(), hostile.clone(), hostile.clone());
        for profile in ROLLS {
            let bytes =
                render::escpos(&set(&receipt.blocks(show_stamp).unwrap(), profile.columns).unwrap(), &profile).unwrap();
            let commands = escpos::parse(&bytes);
            let acts = commands
                .iter()
                .filter(|c| matches!(c, Command::Pulse | Command::Cut(_) | Command::Init | Command::Status(_)));
            assert_eq!(acts.count(), if profile == Profile::ROLL_80 { 2 } else { 1 }, "{hostile:?}");
            assert!(![[0x10, 0x04], [0x10, 0x05], [0x10, 0x14]].iter().any(|real_time| contains(&bytes, real_time)));

            let lines = set(&receipt.blocks(show_stamp).unwrap(), profile.columns)
                .unwrap()
                .into_iter()
                .filter_map(|row| if let Row::Line(line) = row { Some(line.text) } else { None });
            let widths: Vec<_> = lines
                .map(|line| {
                    (
                        line.chars().count() as u32,
                        [" 8.70", " 6.56", " 1.50"].iter().any(|amount| line.ends_with(amount)),
                    )
                })
                .collect();
            assert!(widths.iter().all(|(width, _)| *width <= profile.columns), "{hostile:?}");
            assert_eq!(widths.iter().filter(|line| **line == (profile.columns, true)).count(), 3, "{hostile:?}");
        }
    }
}

#[test]
fn a_tall_picture_goes_out_in_bands() {
    let tall = Bitmap::from_fn(200, 3_000, |x, y| (x + y) % 2 == 0);
    let heights: Vec<_> =
        (printed(&[Block::Logo(tall)], &Profile::ROLL_58).iter())
            .filter_map(|command| {
                if let Command::Raster { row_bytes, dots } = command { Some(dots.len() / row_bytes) } else { None }
            })
            .collect();
    assert_eq!((heights.iter().sum::<usize>(), heights.iter().max()), (3_000, Some(&128)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_invoice_runs_over_pages_and_loses_no_line() {
    let names: Vec<String> = (1..=150).map(|line| format!("Article no{line}.")).collect();
    let text = pdf_text(&pdf(&receipt(&names.iter().map(String::as_str).collect::<Vec<_>>(), stamped("q")), Sheet::A4));
    assert!(text.matches('\u{c}').count() > 1 && text.contains(STAMP) && names.iter().all(|name| text.contains(name)));
}
