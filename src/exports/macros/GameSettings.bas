Attribute VB_Name = "GameSettings"
' The rules, places, colours and words that the game uses.
' `number_guess xlsm` sets each constant from the game's own definitions.
Option Explicit
Option Private Module

Public Const LOWEST As Long = 1
Public Const HIGHEST As Long = 100
Public Const MAX_ROUNDS As Long = 5
' These are the secrets of the first games after opening, if a seed was given.
Private Const FIXED_SECRETS As String = ""

Public Const SHEET_NAME As String = "Game"
Public Const ANCHOR As String = "B8"
Public Const SECRET_OFFSET_ROWS As Long = -2
Public Const SECRET_OFFSET_COLUMNS As Long = 5
Public Const CLOSING_OFFSET_ROWS As Long = 7

Public Const WARMER_FILL As Long = &H2424D1
Public Const COLDER_FILL As Long = &HDB561A
Public Const CORRECT_FILL As Long = &H288018
Public Const TEXT_ON_FILL As Long = &HFFFFFF
Public Const PLAIN_TEXT As Long = &H28231F

Public Const GAME_TITLE As String = "Number Guess"
Public Const QUESTION As String = "I have a number between 1 and 100 -- can you guess my number?"
Public Const ROUND_OF As String = "Round {round} of {rounds}"
Public Const ONE_REMAINING As String = "{count} guess remaining"
Public Const MANY_REMAINING As String = "{count} guesses remaining"
Public Const TOO_HIGH As String = "Too High"
Public Const TOO_LOW As String = "Too Low"
Public Const CORRECT As String = "Correct!"
Public Const WARMER As String = "Warmer"
Public Const COLDER As String = "Colder"
Public Const WON As String = "Won"
Public Const LOST As String = "Lost"
Public Const WON_LINE As String = "Game over: you won in round {round}! The number was {secret}."
Public Const LOST_LINE As String = "Game over: no guesses left. The number was {secret}."
Public Const CANCELLED As String = "Cancelled: no guess was made."
Public Const EMPTY_ENTRY As String = "The entry is empty."
Public Const NOT_WHOLE As String = "That is not a whole number."
Public Const OUT_OF_RANGE As String = "That number is out of range."
Public Const AMBIGUOUS As String = "That could be {small} or {large}, so leave out the dot."
Public Const WHAT_TO_ENTER As String = "Enter a whole number from 1 to 100."
Public Const RENAME_BACK As String = "To play, rename the sheet with the buttons back to Game."

Private gamesStarted As Long

' Returns the next of FIXED_SECRETS if one is left, and otherwise the number drawn.
Public Function FixedSecretOr(ByVal drawn As Long) As Long
    Dim secrets() As String
    secrets = Split(FIXED_SECRETS, " ")

    If FIXED_SECRETS <> "" And gamesStarted <= UBound(secrets) Then
        FixedSecretOr = CLng(secrets(gamesStarted))
    Else
        FixedSecretOr = drawn
    End If
    gamesStarted = gamesStarted + 1
End Function

' Writes the rules on the sheet again, in case someone has typed over them.
Public Sub ShowRules(ByVal lowestCell As Range)
    lowestCell.Value = LOWEST
    lowestCell.Offset(0, 1).Value = HIGHEST
    lowestCell.Offset(0, 2).Value = MAX_ROUNDS
End Sub
