//! What each column of a product list holds, and what only a person can say about that.

use crate::{
    columns::ColumnRole,
    headings::{OF_ONE_PROGRAM, REPEATED, SINGLE, essence, is_among, likeliest, rate_in, unnumbered},
    places::{Place, is_lightspeed, places},
    prices::{PriceColumn, price_column},
};

#[derive(Debug, Clone)]
pub struct Layout {
    /// One for each heading.
    pub roles: Vec<ColumnRole>,
    pub questions: Vec<Question>,
    /// A column that was taken for the price only because no other could be.
    pub likely_price: Option<usize>,
}

/// Which of several columns has a role.
#[derive(Debug, Clone)]
pub struct Question {
    pub role: ColumnRole,
    pub choices: Vec<Choice>,
    pub state: QuestionState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum QuestionState {
    /// None of its columns is read.
    Open,
    /// The first is read, as programs that import such a file rely on.
    Assumed,
    Answered,
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub column: usize,
    /// That column's, and those of the columns that go with it, such as the same shop's price.
    pub roles: Vec<(usize, ColumnRole)>,
}

impl Layout {
    /// `filled` says which columns have any cell. One that it leaves out counts as filled.
    pub(crate) fn of(headings: &[String], filled: &[bool]) -> Self {
        let names: Vec<String> = headings.iter().map(|heading| essence(heading)).collect();
        let roles = names.iter().zip(headings).map(|(name, heading)| repeated_role(name, heading)).collect();
        let mut layout = Self { roles, questions: Vec::new(), likely_price: None };
        let places = places(headings);
        for (role, spellings) in SINGLE {
            let is_by_place = places.iter().any(|place| place.column_of(*role).is_some());
            layout.give(likeliest(&names, spellings).filter(|_| !is_by_place), *role);
        }
        for (sign, name, role) in OF_ONE_PROGRAM {
            layout.give(likeliest(&names, &[sign]).and(likeliest(&names, &[name])), *role);
        }
        let is_of_place = |at: &usize| places.iter().flat_map(|place| &place.columns).any(|(column, _)| column == at);
        let free = (0..names.len()).filter(|at| layout.roles[*at] == ColumnRole::Ignored && !is_of_place(at));
        layout.take_price(price_column(headings, &names, &free.collect::<Vec<_>>(), filled));
        layout.take_places(places, is_lightspeed(headings));
        layout
    }

    /// How many of the columns mean something.
    pub(crate) fn known_count(&self) -> usize {
        let asked = self.open_questions().map(|question| question.choices.len()).sum::<usize>();
        asked + self.roles.iter().filter(|role| **role != ColumnRole::Ignored).count()
    }

    pub fn open_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| question.state == QuestionState::Open)
    }

    /// A person has said what every column holds.
    pub fn replace_roles(&mut self, roles: Vec<ColumnRole>) {
        self.likely_price = self.likely_price.filter(|at| roles.get(*at) == Some(&ColumnRole::Price));
        self.roles = roles;
        for question in &mut self.questions {
            question.state = QuestionState::Answered;
        }
    }

    /// A person has said what these columns hold. Each takes its role from any column that was guessed to have it.
    pub fn assign(&mut self, given: &[(usize, ColumnRole)]) {
        for guessed in self.roles.iter_mut().filter(|guessed| given.iter().any(|(_, role)| role == *guessed)) {
            *guessed = ColumnRole::Ignored;
        }
        for question in &mut self.questions {
            let chosen = question.choices.iter().find(|choice| given.contains(&(choice.column, question.role)));
            if let Some(chosen) = chosen {
                for (at, _) in question.choices.iter().flat_map(|choice| &choice.roles) {
                    self.roles[*at] = ColumnRole::Ignored;
                }
                for (at, role) in &chosen.roles {
                    self.roles[*at] = *role;
                }
            }
            let is_named = |choice: &Choice| given.iter().any(|(at, _)| *at == choice.column);
            let stands_in = |role: ColumnRole| role == question.role || (role, question.role) == NET_FOR_PRICE;
            if given.iter().any(|(_, role)| stands_in(*role)) || question.choices.iter().all(is_named) {
                question.state = QuestionState::Answered;
            }
        }
        for (at, role) in given {
            self.likely_price = self.likely_price.filter(|likely| likely != at && *role != ColumnRole::Price);
            self.give(Some(*at), *role);
        }
    }

    fn give(&mut self, column: Option<usize>, role: ColumnRole) {
        if let Some(held) = column.and_then(|at| self.roles.get_mut(at)) {
            *held = role;
        }
    }

    fn take_price(&mut self, price: PriceColumn) {
        match price {
            PriceColumn::None => {}
            PriceColumn::Known(at, role) => self.roles[at] = role,
            PriceColumn::Likely(at) => {
                self.roles[at] = ColumnRole::Price;
                self.likely_price = Some(at);
            }
            PriceColumn::OneOf(columns) => {
                let choice = |column| Choice { column, roles: vec![(column, ColumnRole::Price)] };
                let choices = columns.into_iter().map(choice).collect();
                self.questions.push(Question { role: ColumnRole::Price, choices, state: QuestionState::Open });
            }
        }
    }

    fn take_places(&mut self, places: Vec<Place>, must_ask: bool) {
        let choice = |place: Place| {
            let column = place.column_of(ColumnRole::Stock).or(place.column_of(ColumnRole::ForSale))?;
            Some(Choice { column, roles: place.columns })
        };
        let choices: Vec<Choice> = places.into_iter().filter_map(choice).collect();
        let state = if must_ask && choices.len() > 1 { QuestionState::Open } else { QuestionState::Assumed };
        for (at, role) in choices.first().filter(|_| state == QuestionState::Assumed).iter().flat_map(|it| &it.roles) {
            self.roles[*at] = *role;
        }
        if choices.len() > 1 {
            self.questions.push(Question { role: ColumnRole::Stock, choices, state });
        }
    }
}

/// A price before tax answers the question of the price too.
const NET_FOR_PRICE: (ColumnRole, ColumnRole) = (ColumnRole::NetPrice, ColumnRole::Price);

fn repeated_role(name: &str, heading: &str) -> ColumnRole {
    if rate_in(heading).is_some() {
        return ColumnRole::TaxFlag;
    }
    let unnumbered = unnumbered(name);
    let found = REPEATED.iter().find(|(_, spellings)| is_among(name, spellings) || is_among(&unnumbered, spellings));
    found.map_or(ColumnRole::Ignored, |(role, _)| *role)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(header: &str) -> Layout {
        Layout::of(&header.split(';').map(String::from).collect::<Vec<_>>(), &[])
    }

    fn roles(layout: &Layout) -> String {
        layout.roles.iter().map(|role| format!("{role:?}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn headings_are_matched_whole() {
        for (header, right) in [
            ("Nombre;Precio compra;Precio venta", "Name Cost Price"),
            ("Name;Price;Location aisle;In stock since", "Name Price Ignored Ignored"),
            ("Nome;Preço (R$);Preço de custo;Preço promocional;Cód. Barras", "Name Price Cost Ignored Barcode"),
            ("Nombre;Precio (compra);PVP", "Name Cost Price"),
            ("Nombre;Precio sin IVA;IVA;PVP", "Name Ignored TaxPercent Price"),
            ("Nombre;Precio sin IVA;IVA", "Name NetPrice TaxPercent"),
            ("Name;Wholesale price", "Name Ignored"),
            ("Name;Sale price;Regular price", "Name Ignored Price"),
        ] {
            let layout = layout(header);
            assert_eq!((roles(&layout).as_str(), layout.questions.len()), (right, 0), "{header}");
        }
    }

    #[test]
    fn two_columns_that_could_be_the_price_are_a_question() {
        for header in
            ["Name;Price;Sale price", "Nombre;PVP;PVP 2", "Nombre;Precio1;Precio2", "Name;Price [a];Price [b]"]
        {
            let mut layout = layout(header);
            assert_eq!(
                (roles(&layout).as_str(), layout.open_questions().count()),
                ("Name Ignored Ignored", 1),
                "{header}"
            );
            layout.assign(&[(2, ColumnRole::Price)]);
            assert_eq!(
                (roles(&layout).as_str(), layout.open_questions().count()),
                ("Name Ignored Price", 0),
                "{header}"
            );
        }
    }

    #[test]
    fn choosing_a_place_takes_all_of_its_columns() {
        let mut layout = layout("Name;Price [A];In stock [A];Price [B];In stock [B];Low stock [B]");
        assert_eq!(roles(&layout), "Name Price Stock Ignored Ignored Ignored");
        layout.assign(&[(4, ColumnRole::Stock)]);
        assert_eq!(roles(&layout), "Name Ignored Ignored Price Stock LowStock");
    }
}
