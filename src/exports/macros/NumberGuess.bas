Attribute VB_Name = "NumberGuess"
' Number Guess: find the secret number before the rounds run out.
'
' Every cell is an offset from ANCHOR, the table's "Round" heading. Round n is
' n rows below it, and the previous guess is the cell above the current one.
' The names in capitals are in GameSettings, and ReadGuess is in GuessReader.
Option Explicit

' The button "Guess the Number?" runs this.
Public Sub Number_Guess()
    Dim secret As Long
    Dim guess As Long
    Dim roundNumber As Long

    If Not CanFindGameSheet() Then Exit Sub
    Reset_Game
    Randomize
    secret = FixedSecretOr(LOWEST + Int(CDbl(Rnd()) * (HIGHEST - LOWEST + 1)))

    GameSheet().Unprotect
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

' The button "Reset" runs this.
Public Sub Reset_Game()
    If Not CanFindGameSheet() Then Exit Sub
    GameSheet().Unprotect
    With CellAt(1, 0).Resize(MAX_ROUNDS, 4)
        .ClearContents
        .Interior.ColorIndex = xlNone
        .Font.Color = PLAIN_TEXT
    End With
    CellAt(SECRET_OFFSET_ROWS, SECRET_OFFSET_COLUMNS).Resize(1, 2).ClearContents
    CellAt(CLOSING_OFFSET_ROWS, 0).ClearContents
    ShowRules CellAt(SECRET_OFFSET_ROWS, 1)
    GameSheet().Protect
End Sub

' Asks again until the entry is a whole number in range.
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

' Returns a round as text, such as "25: Too Low, Warmer". The input box repeats
' it, because the box may cover the table.
Private Function CluesOf(ByVal roundNumber As Long) As String
    Dim clues As String
    clues = CellAt(roundNumber, 1).Value & ": " & CellAt(roundNumber, 2).Value
    If CellAt(roundNumber, 3).Text <> "" Then clues = clues & ", " & CellAt(roundNumber, 3).Value
    CluesOf = clues
End Function

' A wrong first guess has no colour, since there is none to compare it with.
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

Private Function CellAt(ByVal rowsDown As Long, ByVal columnsRight As Long) As Range
    Set CellAt = GameSheet().Range(ANCHOR).Offset(rowsDown, columnsRight)
End Function

' Returns the game's sheet, or Nothing if it was renamed. It looks in
' ThisWorkbook, because the active workbook may have a sheet of the same name.
' LibreOffice needs "Application." there once it has saved the file.
Private Function GameSheet() As Worksheet
    Dim candidate As Worksheet
    Set GameSheet = Nothing
    For Each candidate In Application.ThisWorkbook.Worksheets
        If LCase$(candidate.Name) = LCase$(SHEET_NAME) Then Set GameSheet = candidate
    Next candidate
End Function

' Tells the player what to do if the game's sheet was renamed.
Private Function CanFindGameSheet() As Boolean
    Dim wasRenamed As Boolean
    wasRenamed = GameSheet() Is Nothing
    If wasRenamed Then MsgBox RENAME_BACK, vbExclamation, GAME_TITLE
    CanFindGameSheet = Not wasRenamed
End Function
