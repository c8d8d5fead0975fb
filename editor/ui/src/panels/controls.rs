//! The settings' page of the game's controls: the keys that the project gives each.

use barrow_project::{Bindings, Control, Device, Key};
use egui::{Event, Grid, RichText, Ui};

use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{button, enabled, icon_button, named};

fn change(cx: &mut Cx, label: String, change: impl FnOnce(&mut Bindings) + 'static) {
    cx.edit(label, move |project| {
        let mut bindings = Bindings::default().with(&project.manifest.controls);
        change(&mut bindings);
        project.manifest.controls = bindings.changes_from(&Bindings::default());
        Ok(())
    });
}

fn add(cx: &mut Cx, control: Control, key: Key) {
    change(cx, format!("Give {key} to “{}”", control.title()), move |bindings| {
        let keys = bindings.keys_mut(control);
        keys.retain(|other| *other != key);
        // Hints show the first key of a device, and a list reads best with each device's together.
        keys.insert(keys.iter().position(|other| other.device() as u8 > key.device() as u8).unwrap_or(keys.len()), key);
    });
}

/// What the menu of a control's add button holds. It takes the first key that is pressed while it is open.
fn choose(ui: &mut Ui, cx: &mut Cx, control: Control) {
    ui.label("Press a key, or choose one:");
    let pressed = ui.input_mut(|input| {
        let is_plain = |event: &Event| matches!(event, Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() && *key != egui::Key::Escape);
        input.events.extract_if(.., |event| is_plain(event)).next()
    });
    let mut chosen = None;
    if let Some(Event::Key { key, .. }) = pressed {
        chosen = Key::named(&format!("{key:?}"));
        if chosen.is_none() {
            cx.notify(Err(format!("{} cannot be a key of the game.", key.name())));
        }
    }
    for (device, title) in [(Device::Keyboard, "Keyboard"), (Device::Mouse, "Mouse"), (Device::Gamepad, "Gamepad")] {
        ui.menu_button(title, |ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for key in Key::all().filter(|key| key.device() == device) {
                    chosen = chosen.or(ui.button(key.to_string()).clicked().then_some(key));
                }
            });
        });
    }
    if let Some(key) = chosen {
        add(cx, control, key);
        ui.close();
    }
}

fn keys(ui: &mut Ui, cx: &mut Cx, bindings: &Bindings, control: Control) {
    let title = control.title();
    for key in bindings.keys(control).iter().copied() {
        let is_shared = bindings.controls_of(key).count() > 1;
        let color = match key.device() {
            _ if is_shared => colors(ui).error,
            Device::Gamepad => colors(ui).weak,
            _ => colors(ui).text,
        };
        let (chip, name) =
            (RichText::new(format!("{key}  {}", icons::X)).color(color), format!("Take {key} from “{title}”"));
        if named(ui.button(chip), &name).on_hover_text(&name).clicked() {
            change(cx, name, move |bindings| bindings.keys_mut(control).retain(|other| *other != key));
        }
    }
    let plus = icon_button(ui, icons::PLUS, &format!("Add a key to “{title}”"));
    egui::Popup::menu(&plus).show(|ui| choose(ui, cx, control));
    let usual = format!("Give “{title}” its usual keys");
    if bindings.keys(control) != control.usual_keys()
        && icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, &usual).clicked()
    {
        change(cx, usual, move |bindings| *bindings.keys_mut(control) = control.usual_keys().to_vec());
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let bindings = Bindings::default().with(&cx.project.manifest.controls);
    Grid::new("controls").num_columns(2).striped(false).spacing([18.0, 5.0]).show(ui, |ui| {
        for control in Control::ALL.iter().copied() {
            ui.label(control.title());
            ui.horizontal(|ui| keys(ui, cx, &bindings, control));
            ui.end_row();
            for (key, first) in bindings.lost_by(control) {
                ui.label("");
                let text = format!("{}  {key} does nothing here: “{}” has it too.", icons::WARNING, first.title());
                ui.colored_label(colors(ui).error, text);
                ui.end_row();
            }
        }
    });
    ui.add_space(8.0);
    enabled(ui, !cx.project.manifest.controls.is_empty(), |ui| {
        if button(ui, icons::ARROW_COUNTER_CLOCKWISE, "Use the usual keys").clicked() {
            change(cx, "Use the usual keys".into(), |bindings| *bindings = Bindings::default());
        }
    });
}
