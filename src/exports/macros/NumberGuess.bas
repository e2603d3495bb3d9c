Attribute VB_Name = "NumberGuess"
' Number Guess: find the secret number before the rounds run out.
'
' Data
'   The secret lives in a local variable, and in no cell until the game ends.
'   The guesses live in the table. Every cell is an offset from ANCHOR, the
'   "Round" heading: round n is n rows below it, and the previous guess is the
'   cell above the current one. The sheet is protected between games.
'
' Algorithm
'   1. Clear the table and draw the secret.
'   2. For each round:
'      a. ask until the entry is a whole number in range;
'      b. write the round, the guess, and whether it is too high or too low;
'      c. colour the guess: green if correct, red if closer than the previous
'         guess, and blue if not. A wrong first guess has no colour;
'      d. stop if the guess is correct.
'   3. Reveal the secret.
Option Explicit

' `number_guess xlsm` sets each of these from the game's own definitions.
Private Const LOWEST As Long = 1
Private Const HIGHEST As Long = 100
Private Const MAX_ROUNDS As Long = 5
' The secrets of the first games after opening, if a seed was given.
Private Const FIXED_SECRETS As String = ""

Private Const SHEET_NAME As String = "Game"
Private Const ANCHOR As String = "B8"
Private Const SECRET_OFFSET_ROWS As Long = -2
Private Const SECRET_OFFSET_COLUMNS As Long = 5
Private Const CLOSING_OFFSET_ROWS As Long = 7

Private Const WARMER_FILL As Long = &H2424D1
Private Const COLDER_FILL As Long = &HDB561A
Private Const CORRECT_FILL As Long = &H288018
Private Const TEXT_ON_FILL As Long = &HFFFFFF
Private Const PLAIN_TEXT As Long = &H28231F

Private Const GAME_TITLE As String = "Number Guess"
Private Const QUESTION As String = "I have a number between 1 and 100 -- can you guess my number?"
Private Const ROUND_OF As String = "Round {round} of {rounds}"
Private Const ONE_REMAINING As String = "{count} guess remaining"
Private Const MANY_REMAINING As String = "{count} guesses remaining"
Private Const TOO_HIGH As String = "Too High"
Private Const TOO_LOW As String = "Too Low"
Private Const CORRECT As String = "Correct!"
Private Const WARMER As String = "Warmer"
Private Const COLDER As String = "Colder"
Private Const WON As String = "Won"
Private Const LOST As String = "Lost"
Private Const WON_LINE As String = "Game over: you won in round {round}! The number was {secret}."
Private Const LOST_LINE As String = "Game over: no guesses left. The number was {secret}."
Private Const CANCELLED As String = "Cancelled: no guess was made."
Private Const EMPTY_ENTRY As String = "The entry is empty."
Private Const NOT_WHOLE As String = "That is not a whole number."
Private Const OUT_OF_RANGE As String = "That number is out of range."
Private Const AMBIGUOUS As String = "That could be {small} or {large}, so leave out the dot."
Private Const WHAT_TO_ENTER As String = "Enter a whole number from 1 to 100."

' The code of the zero in every other script. One to nine follow each.
Private Const DIGIT_ZEROS As String = "1632 1776 1984 2406 2534 2662 2790 2918 3046 3174 3302 3430 3558 3664 3792 3872 4160 4240 6112 6160 6470 6608 6784 6800 6992 7088 7232 7248 42528 43216 43264 43472 43504 43600 44016 65296 66720 68912 68928 69734 69872 69942 70096 70384 70736 70864 71248 71360 71376 71386 71472 71904 72016 72688 72784 73040 73120 73184 73552 90416 92768 92864 93008 93552 118000 120782 120792 120802 120812 120822 123200 123632 124144 124401 125264 130032"

Private gamesStarted As Long

' ---------------------------------------------------------------- The buttons

Public Sub Number_Guess()
    Dim secret As Long
    Dim guess As Long
    Dim roundNumber As Long

    GameSheet().Unprotect
    ClearTable
    secret = NextSecret()

    Do
        roundNumber = roundNumber + 1
        guess = AskForGuess(roundNumber)
        WriteRound roundNumber, guess, secret
    Loop Until guess = secret Or roundNumber = MAX_ROUNDS

    If guess = secret Then
        EndGame WON, Replace(WON_LINE, "{round}", CStr(roundNumber)), secret
    Else
        EndGame LOST, LOST_LINE, secret
    End If
    GameSheet().Protect
End Sub

Public Sub Reset_Game()
    GameSheet().Unprotect
    ClearTable
    GameSheet().Protect
End Sub

' ----------------------------------------------------------------- The secret

Private Function NextSecret() As Long
    Dim secrets() As String
    secrets = Split(FIXED_SECRETS, " ")

    If FIXED_SECRETS <> "" And gamesStarted <= UBound(secrets) Then
        NextSecret = CLng(secrets(gamesStarted))
    Else
        Randomize
        NextSecret = LOWEST + Int(CDbl(Rnd()) * (HIGHEST - LOWEST + 1))
    End If
    gamesStarted = gamesStarted + 1
End Function

' ------------------------------------------------------------------ The sheet

' ThisWorkbook, because the active one may have a sheet of the same name.
' LibreOffice needs "Application." before it once it has saved the file.
Private Function GameSheet() As Worksheet
    Set GameSheet = Application.ThisWorkbook.Worksheets(SHEET_NAME)
End Function

Private Function CellAt(ByVal rowsDown As Long, ByVal columnsRight As Long) As Range
    Set CellAt = GameSheet().Range(ANCHOR).Offset(rowsDown, columnsRight)
End Function

Private Sub ClearTable()
    With CellAt(1, 0).Resize(MAX_ROUNDS, 4)
        .ClearContents
        .Interior.ColorIndex = xlNone
        .Font.Color = PLAIN_TEXT
    End With
    CellAt(SECRET_OFFSET_ROWS, SECRET_OFFSET_COLUMNS).Resize(1, 2).ClearContents
    CellAt(CLOSING_OFFSET_ROWS, 0).ClearContents

    ' Anyone can lift the protection, and the sheet must state the rules in play.
    CellAt(SECRET_OFFSET_ROWS, 1).Value = LOWEST
    CellAt(SECRET_OFFSET_ROWS, 2).Value = HIGHEST
    CellAt(SECRET_OFFSET_ROWS, 3).Value = MAX_ROUNDS
End Sub

Private Sub WriteRound(ByVal roundNumber As Long, ByVal guess As Long, ByVal secret As Long)
    Dim guessCell As Range
    Set guessCell = CellAt(roundNumber, 1)
    guessCell.Offset(0, -1).Value = roundNumber
    guessCell.Value = guess

    Select Case guess
        Case Is > secret
            guessCell.Offset(0, 1).Value = TOO_HIGH
        Case Is < secret
            guessCell.Offset(0, 1).Value = TOO_LOW
        Case Else
            guessCell.Offset(0, 1).Value = CORRECT
    End Select

    If guess = secret Then
        Paint guessCell, CORRECT_FILL
    ElseIf roundNumber > 1 Then
        If Abs(guess - secret) < Abs(guessCell.Offset(-1, 0).Value - secret) Then
            Paint guessCell, WARMER_FILL
            guessCell.Offset(0, 2).Value = WARMER
        Else
            Paint guessCell, COLDER_FILL
            guessCell.Offset(0, 2).Value = COLDER
        End If
    End If
End Sub

Private Sub Paint(ByVal target As Range, ByVal fill As Long)
    target.Interior.Color = fill
    target.Font.Color = TEXT_ON_FILL
End Sub

Private Sub EndGame(ByVal outcome As String, ByVal closing As String, ByVal secret As Long)
    closing = Replace(closing, "{secret}", CStr(secret))
    CellAt(SECRET_OFFSET_ROWS, SECRET_OFFSET_COLUMNS).Value = secret
    CellAt(SECRET_OFFSET_ROWS, SECRET_OFFSET_COLUMNS + 1).Value = outcome
    CellAt(CLOSING_OFFSET_ROWS, 0).Value = closing
    MsgBox closing, vbInformation, GAME_TITLE
End Sub

' --------------------------------------------------------------------- Asking

Private Function AskForGuess(ByVal roundNumber As Long) As Long
    Dim entry As String
    Dim complaint As String
    Dim guess As Long

    Do
        ' Cancel returns "". The box starts with a space, so that OK alone does not.
        entry = InputBox(PromptFor(roundNumber), GAME_TITLE, " ")
        If entry = "" Then
            complaint = CANCELLED
        Else
            complaint = ReadGuess(entry, guess)
        End If
        If complaint <> "" Then MsgBox complaint & " " & WHAT_TO_ENTER, vbExclamation, GAME_TITLE
    Loop Until complaint = ""
    AskForGuess = guess
End Function

Private Function PromptFor(ByVal roundNumber As Long) As String
    Dim progress As String
    progress = ROUND_OF & ", " & IIf(roundNumber = MAX_ROUNDS, ONE_REMAINING, MANY_REMAINING)
    progress = Replace(progress, "{round}", CStr(roundNumber))
    progress = Replace(progress, "{rounds}", CStr(MAX_ROUNDS))
    progress = Replace(progress, "{count}", CStr(MAX_ROUNDS - roundNumber + 1))
    If roundNumber > 1 Then progress = CluesOf(roundNumber - 1) & vbNewLine & progress
    PromptFor = QUESTION & vbNewLine & progress
End Function

' "25: Too Low, Warmer". The input box may cover the table.
Private Function CluesOf(ByVal roundNumber As Long) As String
    Dim clues As String
    clues = CellAt(roundNumber, 1).Value & ": " & CellAt(roundNumber, 2).Value
    If CellAt(roundNumber, 3).Text <> "" Then clues = clues & ", " & CellAt(roundNumber, 3).Value
    CluesOf = clues
End Function

' ----------------------------------------------------------- Reading an entry
' IsNumeric and CLng will not do: they take "1e1" and "&H10", round 42.5,
' overflow, and read "1,000" differently from one country to the next.

' Sets guess and returns "", or returns what is wrong with the entry.
Private Function ReadGuess(ByVal entry As String, ByRef guess As Long) As String
    Dim unsigned As String
    Dim digits As String
    Dim amount As Long

    entry = Trim$(PlainForm(entry))
    unsigned = entry
    If Left$(entry, 1) = "+" Or Left$(entry, 1) = "-" Then unsigned = Mid$(entry, 2)
    digits = Ungrouped(unsigned)
    If digits = "" Then digits = Ungrouped(WithoutZeroFraction(unsigned))
    amount = ValueOf(digits)
    If Left$(entry, 1) = "-" Then amount = -amount

    If entry = "" Then
        ReadGuess = EMPTY_ENTRY
    ElseIf digits = "" Then
        ReadGuess = NOT_WHOLE
    ElseIf amount > 0 And Len(unsigned) = Len(digits) + 1 And Left$(Right$(unsigned, 4), 1) = "." Then
        ReadGuess = Replace(Replace(AMBIGUOUS, "{small}", Trim$(Str$(amount / 1000))), "{large}", digits)
    ElseIf amount < LOWEST Or amount > HIGHEST Then
        ReadGuess = OUT_OF_RANGE
    Else
        guess = amount
    End If
End Function

' Puts ASCII in place of other spaces, signs and digits.
Private Function PlainForm(ByVal entry As String) As String
    Dim position As Long
    Dim code As Long
    Dim plain As String

    position = 1
    Do While position <= Len(entry)
        code = NextCode(entry, position)
        Select Case code
            Case &H200B To &H200F, &H202A To &H202E, &H2060, &HFEFF&
                ' Invisible marks that come with pasted text are dropped.
            Case 9 To 13, &H85, &HA0, &H1680, &H2000 To &H200A, &H2028, &H2029, &H202F, &H205F, &H3000
                plain = plain & " "
            Case 32 To 126
                plain = plain & Chr$(code)
            Case &HFF0B& To &HFF0E& ' Full-width signs
                plain = plain & Chr$(code - &HFEE0&)
            Case &H2212
                plain = plain & "-"
            Case &H2019
                plain = plain & "'"
            Case Else
                plain = plain & DigitFor(code)
        End Select
    Loop
    PlainForm = plain
End Function

' Reads one character and moves position past it. Some take two places.
Private Function NextCode(ByVal entry As String, ByRef position As Long) As Long
    Dim code As Long
    Dim low As Long

    code = AscW(Mid$(entry, position, 1)) And &HFFFF&
    position = position + 1
    If code >= &HD800& And code <= &HDBFF& And position <= Len(entry) Then
        low = AscW(Mid$(entry, position, 1)) And &H3FF&
        code = &H10000 + (code - &HD800&) * &H400& + low
        position = position + 1
    End If
    NextCode = code
End Function

' The ASCII digit that a character stands for. Otherwise "?".
Private Function DigitFor(ByVal code As Long) As String
    Dim zeros() As String
    Dim index As Long
    Dim digit As Long

    DigitFor = "?"
    zeros = Split(DIGIT_ZEROS, " ")
    For index = 0 To UBound(zeros)
        digit = code - CLng(zeros(index))
        If digit >= 0 And digit <= 9 Then DigitFor = CStr(digit)
    Next index
End Function

' "1000" from "1000", or from thousands grouped by one kind of mark. Otherwise "".
Private Function Ungrouped(ByVal numeral As String) As String
    Dim mark As String
    Dim tail As String

    mark = Left$(Right$(numeral, 4), 1)
    If Len(numeral) > 4 And InStr(",. '", mark) > 0 Then
        Do While Len(numeral) > 4 And Left$(Right$(numeral, 4), 1) = mark
            tail = Right$(numeral, 3) & tail
            numeral = Left$(numeral, Len(numeral) - 4)
        Loop
        If Len(numeral) > 3 Or Left$(numeral, 1) = "0" Then Exit Function
    End If
    If Not ((numeral & tail) Like "*[!0-9]*") Then Ungrouped = numeral & tail
End Function

' "42" from "42.0" or "42,00". Otherwise "".
Private Function WithoutZeroFraction(ByVal numeral As String) As String
    Dim mark As String

    Do While Right$(numeral, 1) = "0"
        numeral = Left$(numeral, Len(numeral) - 1)
    Loop
    mark = Right$(numeral, 1)
    If (mark = "." Or mark = ",") And InStr(numeral, mark) = Len(numeral) Then
        WithoutZeroFraction = Left$(numeral, Len(numeral) - 1)
    End If
End Function

' Stops counting past the range, so that no length of entry can overflow.
' Not a Double: Excel for Mac is reported to raise a false Overflow on those.
Private Function ValueOf(ByVal digits As String) As Long
    Dim position As Long
    Dim amount As Long

    For position = 1 To Len(digits)
        If amount > 100000000 Then
            ValueOf = HIGHEST + 1
            Exit Function
        End If
        amount = amount * 10 + CLng(Mid$(digits, position, 1))
    Next position
    ValueOf = amount
End Function
