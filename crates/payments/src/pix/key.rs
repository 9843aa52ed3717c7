//! A PIX key, as people type it and as banks spell it.

use sello_core::{Invalid, label};
use sello_fiscal::br_nfce::ids::{is_cnpj, is_cpf};
use uuid::Uuid;

/// What a BR Code has room for.
const LONGEST_CHARS: usize = 77;

/// A CPF, a CNPJ, a mobile number, an e-mail address or a random key.
pub(super) fn read(typed: &str) -> Result<String, Invalid> {
    let refuse = |label| Err(Invalid::new("invalid_pix_key", label));
    if let Ok(random) = Uuid::try_parse(typed) {
        return Ok(random.to_string());
    }
    if let Some((name, domain)) = typed.split_once('@') {
        let is_plain = typed.len() <= LONGEST_CHARS && typed.bytes().all(|byte| byte.is_ascii_graphic());
        let is_address = is_plain && !name.is_empty() && domain.contains('.') && !domain.contains('@');
        return if is_address { Ok(typed.to_ascii_lowercase()) } else { refuse(label!("pix-key-invalid")) };
    }
    let bare = typed.replace(['.', '-', '/', ' ', '(', ')', '+'], "").to_ascii_uppercase();
    let is_written_as_phone = typed.contains(['+', '(']);
    let is_tax_id = !is_written_as_phone && (is_cpf(&bare) || is_cnpj(&bare));
    match mobile(&bare).filter(|_| !typed.contains('.')) {
        // Money sent to the wrong one of the two would go to a stranger.
        Some(_) if is_tax_id => refuse(label!("pix-key-ambiguous")),
        // Eleven bare digits may as well be a CPF with a slip in it.
        Some(_) if typed == bare && bare.len() == 11 => refuse(label!("pix-key-ambiguous")),
        Some(number) => Ok(format!("+55{number}")),
        None if is_tax_id => Ok(bare),
        None => refuse(label!("pix-key-invalid")),
    }
}

/// An area code and nine digits that start with 9.
fn mobile(digits: &str) -> Option<&str> {
    let national = if digits.len() == 13 { digits.strip_prefix("55")? } else { digits };
    let is_mobile = matches!(national.as_bytes(), [b'1'..=b'9', b'1'..=b'9', b'9', rest @ ..] if rest.len() == 8);
    (is_mobile && national.bytes().all(|byte| byte.is_ascii_digit())).then_some(national)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_however_it_is_written() {
        for (typed, right) in [
            ("11.222.333/0001-81", "11222333000181"),
            ("529.982.247-25", "52998224725"),
            ("11144477735", "11144477735"),
            ("(51) 99876-5432", "+5551998765432"),
            ("+55 51 99876 5432", "+5551998765432"),
            ("51 99876-5432", "+5551998765432"),
            ("Caixa@Padaria.com.br", "caixa@padaria.com.br"),
            ("123E4567E12B12D1A456426655440000", "123e4567-e12b-12d1-a456-426655440000"),
        ] {
            assert_eq!(read(typed).as_deref(), Ok(right));
        }
        for (typed, cause) in [
            ("52998224725", "either"),
            ("51998765432", "either"),
            ("529.982.247-26", "no PIX key"),
            ("a@b", "no PIX key"),
        ] {
            assert!(read(typed).unwrap_err().message.to_string().contains(cause), "{typed}");
        }
    }
}
