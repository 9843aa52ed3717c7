; Sello's installer. It never touches a data folder. `build-installer` defines VERSION, FILES and ROOT.

Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel admin
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Sello"
!define SERVICE_KEY "System\CurrentControlSet\Services\Sello"
!define WEBVIEW_KEY "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"
!define WEBVIEW_DOWNLOAD "https://go.microsoft.com/fwlink/p/?LinkId=2124703"

; Exit codes. The first is also that of `sello stop`.
!define PAYMENT_UNDER_WAY 3
!define STILL_RUNNING 4

Name Sello
BrandingText "Sello ${VERSION}"
OutFile "${FILES}/sello-${VERSION}-setup.exe"
InstallDir "$PROGRAMFILES64\Sello"
InstallDirRegKey HKLM "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Sello
VIAddVersionKey /LANG=0 FileDescription "Sello's installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT OR Apache-2.0"

!define MUI_ICON "${ROOT}/icons/icon.ico"
!define MUI_UNICON "${ROOT}/icons/icon.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenTill
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!include messages.nsh
!include stopping.nsh

; Other tills call this computer only once a manager has switched its listener on.
!macro AllowLocalNetwork PROGRAM
  nsExec::Exec '"$SYSDIR\netsh.exe" advfirewall firewall add rule name=Sello dir=in action=allow remoteip=localsubnet program="$INSTDIR\${PROGRAM}"'
  Pop $0
!macroend

!macro ForgetFirewallRules
  nsExec::Exec '"$SYSDIR\netsh.exe" advfirewall firewall delete rule name=Sello'
  Pop $0
!macroend

Section
  SetShellVarContext all
  !insertmacro StopSello

  SetOutPath "$INSTDIR\manual"
  File "${ROOT}/docs/*"
  SetOutPath "$INSTDIR"
  File "${FILES}/sello.exe" "${FILES}/sello-desktop.exe" "${FILES}/WebView2Loader.dll" "${FILES}/LICENCES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Sello.lnk" "$INSTDIR\sello-desktop.exe"
  CreateShortcut "$DESKTOP\Sello.lnk" "$INSTDIR\sello-desktop.exe"

  WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayName Sello
  WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\sello-desktop.exe"
  WriteRegStr HKLM "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKLM "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKLM "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKLM "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKLM "${UNINSTALL_KEY}" NoRepair 1

  !insertmacro ForgetFirewallRules
  !insertmacro AllowLocalNetwork sello.exe
  !insertmacro AllowLocalNetwork sello-desktop.exe
  !insertmacro StartServiceIfAny
  Call OfferWebView
SectionEnd

Function OfferWebView
  ReadRegStr $0 HKLM "Software\WOW6432Node\${WEBVIEW_KEY}" pv
  ReadRegStr $1 HKCU "Software\${WEBVIEW_KEY}" pv
  ${If} "$0$1" == ""
  ${OrIf} "$0$1" == "0.0.0.0"
    ${IfCmd} MessageBox MB_YESNO|MB_ICONINFORMATION "$(NeedsWebView)" /SD IDNO IDYES ${||} ExecShell open "${WEBVIEW_DOWNLOAD}" ${|}
  ${EndIf}
FunctionEnd

; Through Explorer, so that it runs as the account that is signed in and not as the administrator.
Function OpenTill
  Exec '"$WINDIR\explorer.exe" "$INSTDIR\sello-desktop.exe"'
FunctionEnd

Section Uninstall
  SetShellVarContext all
  !insertmacro StopSello
  nsExec::ExecToLog '"$INSTDIR\sello.exe" service remove'
  Pop $0
  !insertmacro ForgetFirewallRules
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" Sello
  DeleteRegKey HKLM "${UNINSTALL_KEY}"

  Delete "$SMPROGRAMS\Sello.lnk"
  Delete "$DESKTOP\Sello.lnk"
  RMDir /r "$INSTDIR\manual"
  Delete "$INSTDIR\sello.exe"
  Delete "$INSTDIR\sello-desktop.exe"
  Delete "$INSTDIR\WebView2Loader.dll"
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
