; Stopping Sello before its files are replaced or removed. These are macros, since the uninstaller shares no functions.

!macro StartServiceIfAny
  ReadRegStr $0 HKLM "${SERVICE_KEY}" ImagePath
  ${If} $0 != ""
    nsExec::ExecToLog '"$INSTDIR\sello.exe" service start'
    Pop $0
    ${If} $0 != 0
      MessageBox MB_OK|MB_ICONEXCLAMATION "$(ServiceDown)" /SD IDOK
    ${EndIf}
  ${EndIf}
!macroend

; Asks to try again, and ends the installer if that is declined.
!macro RetryOrQuit MESSAGE EXIT_CODE
  ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${MESSAGE}" /SD IDCANCEL IDRETRY`
    !insertmacro StartServiceIfAny
    SetErrorLevel ${EXIT_CODE}
    Quit
  ${EndIf}
!macroend

; Counts in $1 the programs that still run. Windows lets nobody write to those, and one that has just stopped gets ten seconds.
!macro CountIfRunning PROGRAM
  ${If} ${FileExists} "$INSTDIR\${PROGRAM}"
    ${For} $2 1 40
      FileOpen $3 "$INSTDIR\${PROGRAM}" a
      ${IfThen} $3 != "" ${|} ${ExitFor} ${|}
      Sleep 250
    ${Next}
    ${If} $3 == ""
      IntOp $1 $1 + 1
    ${Else}
      FileClose $3
    ${EndIf}
  ${EndIf}
!macroend

; The Sello that is installed does the asking, since it can read its own ledger.
!macro AskOrStartOver COMMAND
  nsExec::ExecToLog '"$INSTDIR\sello.exe" ${COMMAND}'
  Pop $0
  ${If} $0 == ${PAYMENT_UNDER_WAY}
    !insertmacro RetryOrQuit "$(PaymentUnderWay)" ${PAYMENT_UNDER_WAY}
    ${Continue}
  ${EndIf}
!macroend

!macro StopSello
  ${DoWhile} ${FileExists} "$INSTDIR\sello.exe"
    ; The service may have another data folder. In this order, a payment in either leaves both running.
    !insertmacro AskOrStartOver "stop --check"
    !insertmacro AskOrStartOver "service stop"
    !insertmacro AskOrStartOver "stop"
    StrCpy $1 0
    !insertmacro CountIfRunning sello.exe
    !insertmacro CountIfRunning sello-desktop.exe
    ${IfThen} $1 == 0 ${|} ${ExitDo} ${|}
    !insertmacro RetryOrQuit "$(StillRunning)" ${STILL_RUNNING}
  ${Loop}
!macroend
