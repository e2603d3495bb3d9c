"""Plays an exported workbook or a pasted VBA module in LibreOffice, and prints the results as JSON.

office.py script WORKBOOK < games.json   plays the macros, with fakes for InputBox, MsgBox and Rnd
office.py click WORKBOOK                 plays with the real mouse and keyboard; needs a display
office.py reset WORKBOOK OTHER           runs Reset_Game while OTHER is active; prints both first guesses
office.py menu WORKBOOK                  plays one round through Tools > Macros > Run Macro; needs a display
office.py type WORKBOOK < steps.json     types into cells at the default security, and saves; needs a display
office.py renamed WORKBOOK               starts a game after renaming the sheet Game; prints the message
office.py paste MODULE < games.json      works like script, in a blank workbook with MODULE, and then resets

The commands script and click also save the workbook as played.xlsm, with the last game on its sheet.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException

USE_SECURITY_SETTINGS = 3
ALWAYS_RUN_MACROS = 4
GAME_DIALOG = "^Number Guess$"
LOCKED_DIALOG = "^(Information|LibreOffice [0-9.]+)$"
# The dash before these words is a hyphen in LibreOffice 7.4, and a long dash in 25.2.
MAIN_WINDOW = " LibreOffice Calc$"
PASTED = "Standard.Module1"

# This VBA is appended to the module under test, where it shadows the built-in procedures of the same name.
STAND_INS = """
Public Function Play(ByVal draw As Double, ByVal entries As Variant) As String
    testDraw = draw: testEntries = entries: testNext = 0: testLog = ""
    On Error GoTo Failed
    Number_Guess
    Play = testLog
    Exit Function
Failed:
    Play = testLog & "error " & Err.Description
End Function
Function Rnd() As Double
    Rnd = testDraw
End Function
Function InputBox(prompt, title, Optional preset) As String
    testLog = testLog & "ask " & Replace(Replace(prompt, vbCr, ""), vbLf, " ") & vbLf
    NoteTheSheet
    InputBox = testEntries(testNext)
    testNext = testNext + 1
End Function
Sub MsgBox(message, style, title)
    testLog = testLog & "tell " & message & vbLf
End Sub
"""
NOTE_GAME_SHEET = """
Sub NoteTheSheet()
    If Worksheets("Game").Range("G6").Text <> "" Then testLog = testLog & "secret shown" & vbLf
    testLog = testLog & "rows " & WorksheetFunction.Count(Worksheets("Game").Range("C9:C14")) & vbLf
End Sub
"""
NOTE_BLANK_SHEET = """
Sub NoteTheSheet()
    testLog = testLog & "rows " & WorksheetFunction.Count(ActiveSheet.Range("C1:C20")) & vbLf
End Sub
"""
STAND_IN_DATA = """Option Explicit
Private testDraw As Double, testEntries As Variant, testNext As Long, testLog As String
"""


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def wait_for(what, attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if result := attempt():
            return result
        time.sleep(0.1)
    raise TimeoutError(what)


@contextmanager
def opened(workbook, *flags, macros=ALWAYS_RUN_MACROS):
    """Starts LibreOffice and yields the open workbook, or a new blank one if `workbook` is None."""
    connection = f"pipe,name=number_guess_{os.getpid()};urp;"
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    office = subprocess.Popen(
        ["timeout", "--signal=KILL", "300", "soffice", profile, "--nologo", f"--accept={connection}", *flags],
        env=os.environ | {"TMPDIR": os.getcwd()},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")

    def connect():
        try:
            return resolver.resolve(f"uno:{connection}StarOffice.ComponentContext")
        except (NoConnectException, DisposedException):
            # With a new profile, LibreOffice restarts once and may drop the first connection.
            return None

    try:
        context = wait_for("LibreOffice to start", connect)
        desktop = context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        options = properties(MacroExecutionMode=macros)
        address = Path(workbook).resolve().as_uri() if workbook else "private:factory/scalc"
        document = desktop.loadComponentFromURL(address, "_blank", 0, options)
        yield document
        document.close(True)
    finally:
        # LibreOffice's launcher can hang on any signal but SIGKILL.
        os.killpg(office.pid, signal.SIGKILL)
        office.wait()


def sheet_state(document):
    """Returns the rows of the guess table with their fills, and then the secret, outcome and last message."""
    sheet = document.Sheets.getByName("Game")
    rows = []
    for row in range(8, 13):
        cells = [sheet.getCellByPosition(column, row) for column in range(1, 5)]
        fill = cells[1].CellBackColor
        rows.append("|".join([cell.String for cell in cells] + [f"{fill:06X}" if fill >= 0 else ""]))
    facts = [sheet.getCellRangeByName(cell).String for cell in ("G6", "H6", "B15")]
    return [*rows, "|".join(facts)]


def save(document):
    options = properties(FilterName="Calc MS Excel 2007 VBA XML")
    document.storeToURL(Path("played.xlsm").resolve().as_uri(), options)


def macro(document, name, module="VBAProject.NumberGuess"):
    address = f"vnd.sun.star.script:{module}.{name}?language=Basic&location=document"
    return document.getScriptProvider().getScript(address)


def with_stand_ins(source, note_the_sheet):
    return source.replace("Option Explicit", STAND_IN_DATA) + STAND_INS + note_the_sheet


def play_games(play, read_sheet):
    results = []
    for game in json.load(sys.stdin):
        dialogue = play.invoke((game["draw"], tuple(game["entries"])), (), ())[0]
        results.append({"dialogue": dialogue.splitlines(), "sheet": read_sheet()})
    return results


def reset(workbook, other):
    with opened(workbook, "--headless") as document:
        frame = document.CurrentController.Frame
        active = frame.loadComponentFromURL(Path(other).resolve().as_uri(), "_blank", 0, ())
        active.CurrentController.Frame.activate()
        guesses = [each.Sheets.getByName("Game").getCellRangeByName("C9") for each in (document, active)]
        guesses[0].Value = 7
        macro(document, "Reset_Game").invoke((), (), ())
        return [guess.String for guess in guesses]


def with_play_macro(document: Any) -> Any:
    """Adds the stand-ins to the workbook's macros, and returns the macro that plays through them."""
    library = document.BasicLibraries.getByName("VBAProject")
    source = with_stand_ins(library.getByName("NumberGuess"), NOTE_GAME_SHEET)
    library.replaceByName("NumberGuess", source)
    return macro(document, "Play")


def script(workbook):
    with opened(workbook, "--headless") as document:
        results = play_games(with_play_macro(document), lambda: sheet_state(document))
        save(document)
        return results


def renamed(workbook: str) -> list[str]:
    """Renames the sheet Game, starts a game, and returns what the macro said."""
    with opened(workbook, "--headless") as document:
        document.Sheets.getByName("Game").Name = "Spiel"
        return with_play_macro(document).invoke((0.5, ()), (), ())[0].splitlines()


def add_module(document, source):
    libraries = document.BasicLibraries
    if not libraries.hasByName("Standard"):
        libraries.createLibrary("Standard")
    libraries.getByName("Standard").insertByName("Module1", source)


def pasted_table(document):
    """Returns the guess table that starts at B2. A coloured cell is followed by its fill and text colours."""

    def describe(cell):
        if cell.CellBackColor < 0:
            return cell.String
        return f"{cell.String} {cell.CellBackColor:06X} {cell.CharColor:06X}"

    sheet = document.Sheets.getByIndex(0)
    rows = [[sheet.getCellByPosition(column, row) for column in range(1, 5)] for row in range(1, 10)]
    lines = ["|".join(map(describe, cells)) for cells in rows]
    while lines and lines[-1] == "|||":
        lines.pop()
    return lines


def paste(module):
    with opened(None, "--headless") as document:
        source = with_stand_ins(Path(module).read_text(), NOTE_BLANK_SHEET)
        # The manual's steps for LibreOffice put this line above the pasted module.
        add_module(document, "Option VBASupport 1\n" + source)
        games = play_games(macro(document, "Play", PASTED), lambda: pasted_table(document))
        macro(document, "Reset_Game", PASTED).invoke((), (), ())
        return {"games": games, "reset": pasted_table(document)}


def xdotool(*arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], capture_output=True, text=True, check=False
    ).stdout


def click_shape(document, label):
    """Clicks the shape with this label, which it finds on the screen as a screen reader would."""

    def find(node):
        context = node.AccessibleContext
        described = context.AccessibleName + context.AccessibleDescription
        if "Rectangle" in described and label in described:
            return context
        if context.AccessibleChildCount > 50:
            return None
        children = (context.getAccessibleChild(index) for index in range(context.AccessibleChildCount))
        return next(filter(None, map(find, filter(None, children))), None)

    shape = wait_for(label, lambda: find(document.CurrentController.ComponentWindow))
    corner, size = shape.getLocationOnScreen(), shape.getSize()
    xdotool("mousemove", corner.X + size.Width // 2, corner.Y + size.Height // 2, "sleep", 0.3, "click", 1)


def windows(title: str = GAME_DIALOG) -> list[str]:
    return xdotool("search", "--onlyvisible", "--name", title).split()


def answer_dialog(*keys: str, title: str = GAME_DIALOG) -> None:
    dialog = wait_for(title, lambda: windows(title))[0]
    xdotool("windowfocus", "--sync", dialog, "sleep", 0.3, "key", *keys)
    wait_for("the dialog to close", lambda: dialog not in windows(title))


def click(workbook):
    os.environ["SAL_USE_VCLPLUGIN"] = "gen"
    with opened(workbook) as document:
        click_shape(document, "Guess the Number?")
        for refused in (["Escape"], ["Return"], ["x", "Return"]):
            answer_dialog(*refused)
            answer_dialog("Return")
        for row, guess in enumerate(["10", "30", "50", "70", "90"]):
            answer_dialog(*guess, "Return")
            status = document.Sheets.getByName("Game").getCellByPosition(3, 8 + row)
            if wait_for("the guess's status", status.getString) == "Correct!":
                break
        answer_dialog("Return")
        after_game = sheet_state(document)
        save(document)
        click_shape(document, "Reset")
        wait_for("the reset", lambda: sheet_state(document)[5] == "||")
        return [after_game, sheet_state(document)]


def focus() -> None:
    xdotool("windowfocus", "--sync", wait_for("the window", lambda: windows(MAIN_WINDOW))[0], "sleep", 0.3)


def type_into(document: Any, address: str, text: str) -> str:
    """Types into a cell and returns "taken", "refused" or "locked". Empty text clears it: "deleted"."""
    view = document.CurrentController
    cell = view.ActiveSheet.getCellRangeByName(address)
    view.select(cell)
    focus()
    if not text:
        xdotool("key", "Delete")
        return wait_for("the cell to empty", lambda: not cell.String and "deleted")

    def fate() -> str | None:
        if windows():
            answer_dialog("Return")
            return "refused"
        if windows(LOCKED_DIALOG):
            answer_dialog("Return", title=LOCKED_DIALOG)
            return "locked"
        return "taken" if cell.String == text else None

    xdotool("type", "--", text)
    if cell.CellProtection.IsLocked:
        return wait_for(f"{address} to be defended", fate)
    xdotool("key", "Return")
    return wait_for(f"an answer to {text} in {address}", fate)


def type_and_save(workbook: str) -> list[str]:
    os.environ["SAL_USE_VCLPLUGIN"] = "gen"
    with opened(workbook, macros=USE_SECURITY_SETTINGS) as document:
        fates = [type_into(document, address, text) for address, text in json.load(sys.stdin)]
        focus()
        xdotool("key", "ctrl+s")
        answer_dialog("Return", title="^Confirm File Format$")
        wait_for("the save", lambda: not document.isModified())
        return fates


def menu(workbook: str) -> str:
    """Runs the macro as the sheet Help describes, guesses 7, and returns the text of the first guess cell."""
    os.environ["SAL_USE_VCLPLUGIN"] = "gen"
    with opened(workbook) as document:
        focus()
        xdotool("key", "--delay", 400, "alt+t", "m", "Return")
        # Versions of LibreOffice list the modules in different orders, so the module's name is typed.
        to_the_module = ["End", "Right", "End", "Right", *"numberg"]
        answer_dialog("--delay", "400", *to_the_module, "Tab", *"numb", "alt+r", title="Macro Selector")
        answer_dialog("7", "Return")
        guess = wait_for("the guess", document.Sheets.getByName("Game").getCellRangeByName("C9").getString)
        answer_dialog("Return")
        wait_for("the macro to end", document.Sheets.getByName("Game").isProtected)
        return guess


if __name__ == "__main__":
    commands = {
        "script": script,
        "click": click,
        "reset": reset,
        "menu": menu,
        "type": type_and_save,
        "paste": paste,
        "renamed": renamed,
    }
    print(json.dumps(commands[sys.argv[1]](*sys.argv[2:])))
