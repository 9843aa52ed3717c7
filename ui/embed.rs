pub fn asset(_: &str) -> Option<&'static [u8]> {
    None
}
