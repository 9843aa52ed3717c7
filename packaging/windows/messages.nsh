; The installer speaks Windows' language, or else the first.

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE PortugueseBR
!insertmacro MUI_LANGUAGE Spanish

LangString Welcome ${LANG_ENGLISH} "This installs Sello for everyone who uses this computer.$\n$\nIf Sello is here already, it is closed and upgraded. Its sales, products and settings are kept."
LangString Welcome ${LANG_PORTUGUESEBR} "O Sello será instalado para todos que usam este computador.$\n$\nSe ele já estiver aqui, será fechado e atualizado. As vendas, os produtos e os ajustes são mantidos."
LangString Welcome ${LANG_SPANISH} "Sello se instalará para todos los que usan este equipo.$\n$\nSi ya está aquí, se cierra y se actualiza. Se conservan las ventas, los productos y los ajustes."

LangString DataStays ${LANG_ENGLISH} "Sello's programs will be removed. The shop's records stay on this computer."
LangString DataStays ${LANG_PORTUGUESEBR} "Os programas do Sello serão removidos. Os registros da loja ficam neste computador."
LangString DataStays ${LANG_SPANISH} "Se quitarán los programas de Sello. Los registros de la tienda se quedan en este equipo."

LangString PaymentUnderWay ${LANG_ENGLISH} "A payment is under way at a till. Finish or cancel it, and try again. Nothing has been changed."
LangString PaymentUnderWay ${LANG_PORTUGUESEBR} "Há um pagamento em andamento em um caixa. Conclua-o ou cancele-o e tente de novo. Nada foi alterado."
LangString PaymentUnderWay ${LANG_SPANISH} "Hay un pago en curso en una caja. Termínalo o cancélalo y vuelve a intentarlo. No se ha cambiado nada."

LangString StillRunning ${LANG_ENGLISH} "Sello is still running. Close it in every account, and try again."
LangString StillRunning ${LANG_PORTUGUESEBR} "O Sello ainda está em execução. Feche-o em todas as contas e tente de novo."
LangString StillRunning ${LANG_SPANISH} "Sello sigue en marcha. Ciérralo en todas las cuentas y vuelve a intentarlo."

LangString ServiceDown ${LANG_ENGLISH} "Sello's service did not start. To see why, run: sello service start"
LangString ServiceDown ${LANG_PORTUGUESEBR} "O serviço do Sello não iniciou. Para ver o motivo, execute: sello service start"
LangString ServiceDown ${LANG_SPANISH} "El servicio de Sello no arrancó. Para ver por qué, ejecuta: sello service start"

LangString NeedsWebView ${LANG_ENGLISH} "The till's window needs Microsoft's WebView2, which this computer lacks. Download it now?"
LangString NeedsWebView ${LANG_PORTUGUESEBR} "A janela do caixa precisa do WebView2, da Microsoft, que este computador não tem. Baixar agora?"
LangString NeedsWebView ${LANG_SPANISH} "La ventana de la caja necesita WebView2, de Microsoft, que este equipo no tiene. ¿Descargarlo ahora?"
