//! What a window needs on one system alone.

use egui::{Key, Modifiers, Ui, ViewportCommand};

/// Call this before the window opens.
pub(crate) fn prepare(options: &mut eframe::NativeOptions) {
    #[cfg(windows)]
    close_own_console();
    // Quit in the menu that winit makes would end the program with no question.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_default_menu(false)));
    }
    options.dithering = false;
}

/// Cmd+Q closes the window as its button does, which the app may refuse.
pub(crate) fn close_on_command_q(ui: &mut Ui) {
    if ui.input_mut(|input| input.consume_key(Modifiers::MAC_CMD, Key::Q)) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Close);
    }
}

/// The program is a command line too, so a double click gives it a console. A terminal's stays.
#[cfg(windows)]
#[allow(unsafe_code)]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as are asked for. Rust ignores writes to a closed console.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
