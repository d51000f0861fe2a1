use std::{collections::HashMap, fmt::Display};

/// An order at the café. /* not nested */
#[derive(Debug)]
pub struct Order<'a, T> { lines: HashMap<&'a str, T> }

impl<'a, T: Display> Order<'a, T> {
    pub fn print(&self) -> Option<usize> {
        /* outer /* inner */ */
        let count = self.lines.iter().map(|(name, n)| format!(r#"{name} "€" {n}"#)).count();
        match count { 0 => None, n if n < 1_000 => Some(n), _ => Some(1.5e3 as usize) }
    }
}
