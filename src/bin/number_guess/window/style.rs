//! The window's colours, sizes and spacing.

use eframe::egui::{
    Color32, Context, FontDefinitions, FontFamily, FontId, Frame, Margin, RichText, Stroke,
    SurrenderFocusOn, TextStyle, Theme, Ui, style::ScrollStyle, vec2,
};
use number_guess::Colour;
use number_guess::palette::{BORDER, INK, PAPER};

/// A window that is less tall than this uses smaller spacing, to leave room for the guess table.
const COMPACT_BELOW_HEIGHT: f32 = 620.0;

/// A background colour and the colour of text on it, each as `0xRRGGBB`.
pub(super) type ColourPair = (u32, u32);

pub(super) fn to_color32(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Returns the colours of a guess, or ordinary text on the background `plain` if `colour` is
/// `None`.
pub(super) fn colour_pair(colour: Option<Colour>, plain: u32) -> ColourPair {
    colour.map_or((plain, INK), |colour| (colour.fill(), colour.text()))
}

pub(super) fn small(text: &str) -> RichText {
    RichText::new(text).size(13.0)
}

pub(super) fn is_compact(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < COMPACT_BELOW_HEIGHT
}

pub(super) fn fit_spacing(ui: &mut Ui) {
    let (gap, control_height): (f32, f32) = if is_compact(ui) {
        (4.0, 28.0)
    } else {
        (7.0, 32.0)
    };
    let spacing = ui.spacing_mut();
    spacing.item_spacing = vec2(8.0, gap);
    spacing.button_padding = vec2(12.0, gap);
    spacing.interact_size.y = control_height;
}

pub(super) fn control_height(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y
}

pub(super) fn panel(ui: &Ui, fill: u32) -> Frame {
    Frame::new()
        .fill(to_color32(fill))
        .inner_margin(Margin::symmetric(16, if is_compact(ui) { 5 } else { 8 }))
}

pub(super) fn apply(context: &Context) {
    context.set_theme(Theme::Light);
    // Of the built-in fonts, only Hack has the characters that draw the statistics' bars.
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.entry(FontFamily::Proportional).or_default();
    fallbacks.push("Hack".to_owned());
    context.set_fonts(fonts);
    // A click on the background must not take the focus from the input box.
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = SurrenderFocusOn::Never;
    });
    context.all_styles_mut(|style| {
        for (role, size) in [
            (TextStyle::Heading, 24.0),
            (TextStyle::Body, 15.0),
            (TextStyle::Button, 15.0),
        ] {
            style.text_styles.insert(role, FontId::proportional(size));
        }
        style.spacing.icon_width = 18.0;
        style.spacing.icon_width_inner = 11.0;
        // By default a scroll bar is hidden until the pointer is over it, so the player would not
        // know that there is more to see.
        style.spacing.scroll = ScrollStyle {
            dormant_handle_opacity: 0.6,
            floating_width: 6.0,
            ..ScrollStyle::floating()
        };
        style.spacing.scroll.fade.strength = 0.0;
        // egui would mistake the guess table's jump to a new guess for an overshoot, and bounce
        // back.
        style.spacing.scroll.kinetic.rubber_band = false;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.widgets.noninteractive.fg_stroke.color = to_color32(INK);
        visuals.widgets.inactive.fg_stroke.color = to_color32(INK);
        visuals.widgets.inactive.weak_bg_fill = to_color32(PAPER);
        visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, to_color32(BORDER));
        visuals.widgets.active.weak_bg_fill = to_color32(PAPER);
        visuals.widgets.active.bg_stroke = Stroke::new(2.0, to_color32(INK));
        visuals.selection.bg_fill = to_color32(BORDER);
        visuals.selection.stroke = Stroke::new(2.0, to_color32(INK));
        visuals.disabled_alpha = 0.6;
        // A blinking cursor would wake an idle window twice a second.
        visuals.text_cursor.blink = false;
    });
}
