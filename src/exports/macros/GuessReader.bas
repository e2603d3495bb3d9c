Attribute VB_Name = "GuessReader"
' Reads what the player typed as a whole number, or says what is wrong with it.
'
' IsNumeric and CLng will not do: they take "1e1" and "&H10", round 42.5,
' overflow, and read "1,000" differently from one country to the next.
Option Explicit
Option Private Module

' These are the character codes of the zero in other scripts. The digits one to
' nine follow each zero.
Private Const DIGIT_ZEROS As String = "1632 1776 1984 2406 2534 2662 2790 2918 3046 3174 3302 3430 3558 3664 3792 3872 4160 4240 6112 6160 6470 6608 6784 6800 6992 7088 7232 7248 42528 43216 43264 43472 43504 43600 44016 65296 66720 68912 68928 69734 69872 69942 70096 70384 70736 70864 71248 71360 71376 71386 71472 71904 72016 72688 72784 73040 73120 73184 73552 90416 92768 92864 93008 93552 118000 120782 120792 120802 120812 120822 123200 123632 124144 124401 125264 130032"

' Sets guess and returns "" if the entry is valid. Otherwise returns what is wrong.
Public Function ReadGuess(ByVal entry As String, ByRef guess As Long) As String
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

' Replaces other scripts' spaces, signs and digits with their ASCII forms.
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

' Reads one character and moves position past it. VBA stores some characters in
' two places of a string.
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

' Returns the ASCII digit that a character stands for, or "?" if it is no digit.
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

' Returns the digits of a plain or grouped number, such as "1000" for "1,000".
' Returns "" if the text is neither.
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

' Returns the digits before a fraction of zeros, such as "42" for "42.0" or
' "42,00". Returns "" if the text has no such fraction.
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

' Converts digits to a number, but stops past the range so that it cannot overflow.
' It avoids Double, for which Excel for Mac is reported to raise a false Overflow.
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
