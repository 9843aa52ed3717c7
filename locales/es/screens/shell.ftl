## Words that many screens use

common-delete-key = Supr
common-close = Cerrar
common-done = Hecho
common-enter-key = Intro
common-erase = Borrar
common-loading = Cargando…
common-name = Nombre
common-next = Siguiente
common-no-connection = No hay conexión con Sello. Comprueba la red; no se pierde nada de lo ya registrado.
common-ok = Aceptar
common-yes = sí
common-no = no
common-previous = Anterior
common-range-open = { $first }–{ $last }, y hay más
common-range = { $first }–{ $last } de { $total }
common-remove = Quitar
common-save = Guardar
common-saved = Guardado.
common-shown-once = Haz una copia ahora. No se volverá a mostrar.
common-try-again = Reintentar
common-fill-in = Rellena «{ $field }».
common-check = Revisa «{ $field }».
common-stray-scan = Eso ha sido una lectura del escáner, y no se ha hecho nada con ella. Termina aquí y vuelve a escanear.

## Typed numbers

numbers-missing = Escribe un número.
numbers-unreadable = «{ $typed }» no es un número.
numbers-ambiguous = «{ $typed }» se puede leer de dos formas. ¿Es { $one } o { $other }?
numbers-whole = Escribe un número entero.
numbers-decimals = Escribe { $most } decimales como máximo.
numbers-range = Escribe de { $least } a { $most }.
numbers-unusual = { $value } es mucho más de lo normal. ¿Es correcto?
numbers-confirm = Sí, { $value }
numbers-unusually-low = { $value } es mucho menos de lo normal. ¿Es correcto?
numbers-replaces = Esto sustituye el número, y no le suma nada. ¿Son { $value } en total?

## The rail of screens

rail-label = Pantallas
nav-sell = Vender
nav-sales = Ventas
nav-customers = Clientes
nav-queue = Cola
nav-settings = Ajustes
rail-practice = Práctica
nav-shift = Turno
rail-keys = Atajos
rail-lock = Bloquear
nav-catalogue = Catálogo
nav-stock = Almacén
nav-reports = Informes

## Signing in

entrance-welcome = Te damos la bienvenida a Sello
entrance-sign-in = Entrar
entrance-sign-in-help = Un encargado genera un código de vinculación en Ajustes → Cajas o con el comando «sello sign-in».
entrance-secret = Código de vinculación, enlace o clave de API

## The status strip

strip-sandbox = PRUEBAS
strip-link-checking = Consultando a Hacienda
strip-link-up = Hacienda en línea
strip-link-down = Hacienda no responde
strip-link-credentials_refused = Credenciales rechazadas
strip-link-certificate_missing = Sin certificado
strip-link-access_suspended = Acceso suspendido
strip-queue = Cola { $depth } / { $limit }
strip-waiting = {" "}· { $jobs } en espera
strip-about = aprox. { $time }
strip-due = {" "}· vence en { $wait }
strip-overdue = {" "}· fuera de plazo

## Warnings above every screen

alerts-label = Avisos
alerts-queue-paused = La cola está en pausa.
alerts-queue-nearly = La cola de ventas sin sello está casi en su límite de ventas o de tiempo. Avisa a un encargado.
alerts-queue-full = La cola de ventas sin sello ha llegado a su límite de ventas o de tiempo. Las ventas que no reciban sello pueden bloquearse. Avisa a un encargado.
alerts-drift =
    { $direction ->
        [ahead] El reloj de este ordenador va { $gap } adelantado respecto al de Hacienda. Los tiques usan la hora de Hacienda.
       *[behind] El reloj de este ordenador va { $gap } atrasado respecto al de Hacienda. Los tiques usan la hora de Hacienda.
    }
alerts-recovered = La caja se detuvo en mitad de una venta. Esa venta sigue en pie: no la vuelvas a cobrar.
alerts-show-sale = Ver la venta
alerts-half-printed = Puede que un tique se haya impreso a medias: { $why }.
alerts-half-printed-balance = Puede que una tarjeta regalo o un extracto se haya impreso a medias: { $why }.
alerts-print-copy = Imprimir una copia
alerts-came-out = No hace falta

## Practice drills

practice-title = Práctica
practice-intro = Elige cómo se comporta la Hacienda de demostración y haz una venta.
practice-drill-healthy = Normal
practice-drill-healthy-hint = Todas las ventas se sellan al momento.
practice-drill-down = Hacienda caída
practice-drill-down-hint = Se rechazan las conexiones, como en una caída del servicio.
practice-drill-slow = Lenta
practice-drill-slow-hint = Cada respuesta tarda cuatro segundos.
practice-drill-rejects = Rechaza
practice-drill-rejects-hint = Todas las ventas se rechazan con un motivo.
practice-drill-loses_replies = Pierde respuestas
practice-drill-loses_replies-hint = Hace el trabajo, pero la mayoría de las respuestas no llega.
