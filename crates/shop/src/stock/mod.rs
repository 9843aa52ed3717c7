//! The stock room: goods that come in, are counted, go missing, run low and get labels.

mod billed;
pub(crate) mod counting;
pub(crate) mod deliveries;
pub(crate) mod delivery_files;
pub(crate) mod delivery_lines;
pub(crate) mod delivery_view;
pub(crate) mod goods;
pub(crate) mod labels;
pub(crate) mod movements;
pub(crate) mod new_products;
pub(crate) mod receiving;
pub(crate) mod reorder;
pub(crate) mod room;
pub(crate) mod stocktake_files;
pub(crate) mod stocktakes;
pub(crate) mod value;
