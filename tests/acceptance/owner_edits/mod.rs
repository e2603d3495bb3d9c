//! Reading and saving a workbook that its owner has edited in a spreadsheet program.

mod cell_ownership;
pub mod hidden_cells;
mod history_growth;
mod inserted_rows_and_columns;
mod list_formulas;
mod moved_figures;
mod new_row_formats;
mod one_list;
pub mod preserved_content;
mod random_additions;
mod random_history_layouts;
pub mod reading;
mod sorted_and_dragged;
mod totals;
