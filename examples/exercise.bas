' Number Guess on one page. Paste it into a module of a blank workbook, draw
' two rectangles, and assign them the macros Number_Guess and Reset_Game.
Option Explicit

Private Const ROUNDS As Long = 5
Private Const LOWEST As Long = 1
Private Const HIGHEST As Long = 100

' The table begins here, and every other cell is found by its offset from it.
Private Const ANCHOR As String = "B2"
Private Const TITLE As String = "Number Guess"
' VBA writes a colour with its blue part first, then green, then red.
Private Const RED_FILL As Long = &H2424D1
Private Const BLUE_FILL As Long = &HDB561A
Private Const GREEN_FILL As Long = &H288018

Public Sub Number_Guess()
    Dim secret As Long, guess As Long, roundNumber As Long, ending As String
    Reset_Game
    ' Without Randomize, Excel would draw the same secrets each time it starts.
    Randomize
    secret = LOWEST + Int(Rnd() * (HIGHEST - LOWEST + 1))

    ending = "no guesses left."
    For roundNumber = 1 To ROUNDS
        guess = AskForGuess(roundNumber)
        WriteRound roundNumber, guess, secret
        If guess = secret Then
            ending = "you won in round " & roundNumber & "!"
            Exit For
        End If
    Next roundNumber
    MsgBox "Game over: " & ending & " The number was " & secret & ".", vbInformation, TITLE
End Sub

' This writes the headings too, so that a blank sheet needs no preparation.
Public Sub Reset_Game()
    With ActiveSheet.Range(ANCHOR)
        .Resize(ROUNDS + 1, 4).Clear
        .Resize(ROUNDS + 1, 4).HorizontalAlignment = xlCenter
        .Resize(1, 4).Value = Array("Round", "Guess", "Status", "Hint")
        .Resize(1, 4).Font.Bold = True
    End With
End Sub

' Only a valid guess ends the loop, so a bad entry costs no round.
Private Function AskForGuess(ByVal roundNumber As Long) As Long
    Dim prompt As String, entry As String, digits As String, cause As String
    Dim remaining As Long
    remaining = ROUNDS - roundNumber + 1
    prompt = "I have a number between " & LOWEST & " and " & HIGHEST & _
        " -- can you guess my number?" & vbNewLine & "Round " & roundNumber & " of " & ROUNDS & _
        ", " & remaining & IIf(remaining = 1, " guess", " guesses") & " remaining"
    Do
        entry = Trim$(InputBox(prompt, TITLE))
        digits = entry
        If entry Like "-#*" Or entry Like "+#*" Then digits = Mid$(entry, 2)

        If entry = "" Then ' Cancel and an empty box both give "".
            cause = "No guess was entered."
        ElseIf digits Like "*[!0-9]*" Then ' This finds any non-digit. IsNumeric allows 42.5.
            cause = "That is not a whole number."
        ElseIf Len(digits) > 9 Then ' CLng could overflow on more digits.
            cause = "That number is out of range."
        ElseIf CLng(entry) < LOWEST Or CLng(entry) > HIGHEST Then
            cause = "That number is out of range."
        Else
            Exit Do
        End If
        MsgBox cause & " Enter a whole number from " & LOWEST & " to " & HIGHEST & ".", _
            vbExclamation, TITLE
    Loop
    AskForGuess = CLng(entry)
End Function

' A guess goes as many rows below the anchor as its round, and one column right.
Private Sub WriteRound(ByVal roundNumber As Long, ByVal guess As Long, ByVal secret As Long)
    Dim guessCell As Range
    Set guessCell = ActiveSheet.Range(ANCHOR).Offset(roundNumber, 1)
    guessCell.Offset(0, -1).Value = roundNumber
    guessCell.Value = guess

    Select Case guess
        Case Is > secret: guessCell.Offset(0, 1).Value = "Too High"
        Case Is < secret: guessCell.Offset(0, 1).Value = "Too Low"
        Case Else: guessCell.Offset(0, 1).Value = "Correct!"
    End Select

    ' The guess before is in the cell above. Round 1 has none, and a tie is colder.
    If guess = secret Then
        Paint guessCell, GREEN_FILL, ""
    ElseIf roundNumber > 1 Then
        If Abs(guess - secret) < Abs(guessCell.Offset(-1, 0).Value - secret) Then
            Paint guessCell, RED_FILL, "Warmer"
        Else
            Paint guessCell, BLUE_FILL, "Colder"
        End If
    End If
End Sub

' The hint says in a word what the colour means, for those who cannot see it.
Private Sub Paint(ByVal guessCell As Range, ByVal fill As Long, ByVal hint As String)
    guessCell.Interior.Color = fill
    guessCell.Font.Color = vbWhite
    guessCell.Offset(0, 2).Value = hint
End Sub
