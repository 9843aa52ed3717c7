## Setting a shop up

setup-title = Configura tu tienda
setup-progress = Pasos
setup-step-of = Paso { $step } de { $steps }
setup-back = Atrás
setup-next = Continuar
setup-skip = Omitir por ahora
setup-finish = Empezar a vender
setup-without-file = Empezar sin este archivo
setup-step-language = Idioma
setup-step-language-hint = Para las pantallas y los tiques. Podrás cambiarlo más adelante.
setup-step-shop = Tu tienda
setup-step-shop-hint = Sus datos figuran en todos los tiques.
setup-step-regime = Hacienda
setup-step-regime-hint = Lo que Hacienda necesita saber. Tu gestoría tiene casi todo, y puedes terminarlo después en Ajustes.
setup-step-policy = Si algo falla
setup-step-policy-hint = Qué hace la caja cuando Hacienda no responde o rechaza una venta.
setup-step-manager = Encargado
setup-step-manager-hint = El PIN del encargado desbloquea la caja y aprueba devoluciones y cambios.
setup-step-backups = Copias de seguridad
setup-step-backups-hint = Elige una carpeta en otro disco, como una memoria USB que se quede conectada. Si el disco de este ordenador se estropea, pierdes segundos de ventas y no todas.
setup-step-printer = Impresora
setup-step-printer-hint = Sin ella, los tiques se ven en pantalla y se guardan en PDF.
setup-step-products = Productos
setup-step-products-hint = Trae la lista de tu caja anterior o añade los productos al escanearlos.
setup-code = Código de configuración
setup-code-hint = El comando «sello serve» lo mostró al arrancar.
setup-regime = Régimen fiscal (no se puede cambiar después)
setup-environment = Entorno
setup-environment-sandbox = Práctica
setup-environment-sandbox-hint = Los tiques van marcados como prueba y no tienen valor fiscal.
setup-environment-production = Producción
setup-environment-production-hint = Cada venta es un documento fiscal real, desde la primera.
setup-create = Crear la tienda
setup-only-choice = La ley no permite otra opción.
setup-pin-again = Repite el PIN
setup-pins-differ = Los dos PIN no coinciden.
setup-has-manager = { $name } está al cargo. Puedes añadir más personas en Ajustes → Personal.

## The first screen

welcome-set_up = Configurar mi tienda
welcome-set_up-hint = Unos diez minutos, del nombre de la tienda a la primera venta.
welcome-demo = Abrir la tienda de demostración
welcome-demo-hint = Cuarenta productos y una Hacienda de práctica. Nada sale de este equipo.
welcome-join = Unirse a una tienda
welcome-join-hint = Convierte este equipo en otra caja de una tienda que ya usa Sello.
welcome-restore = Restaurar una copia
welcome-restore-hint = Continúa a partir de una copia de seguridad.

## Going live

live-is-live = Esta tienda está en producción. Sus ventas son documentos fiscales reales.
live-obstacles = Antes de pasar a producción
live-ready = No hay ningún impedimento.
live-what = Qué cambia en producción
live-consequence-real = Cada venta pasa a ser un documento fiscal real. No se puede volver a la práctica.
live-consequence-series = La numeración empieza de nuevo. Las ventas de práctica quedan fuera de los informes y se reponen sus existencias.
live-consequence-keys = Las claves de API dejan de funcionar y los dispositivos vinculados necesitan un código nuevo. Las cajas independientes siguen solas.
live-type-name = Escribe el nombre de la tienda, { $name }, para confirmar
live-confirm = Pasar a producción definitivamente

## This computer

computer-shops = Tiendas de este equipo
computer-current = Abierta ahora
computer-open = Cambiar a esta
computer-add = Añadir una tienda
computer-address = Dirección del equipo principal
computer-join-hint = En el equipo principal de la tienda, un encargado ve la dirección y genera un código en Ajustes → Cajas.
computer-join = Vincular esta caja
computer-joined = Este equipo es una caja de la tienda en { $url }.
computer-revoked = Esta caja ya no está vinculada
computer-leave = Dejar el servidor
computer-leave-question = Este equipo deja de ser una caja de esa tienda. Sus ventas quedan en el servidor y para volver hace falta un código nuevo.

## Pairing

pairing-code = Código de vinculación
pairing-make = Vincular un dispositivo
pairing-title = Vincular un dispositivo a { $till }
pairing-hint = Sirve una vez, durante una hora. Mientras la tienda no tenga personal, ese dispositivo puede hacer de todo.
pairing-type-at = En la aplicación Sello elige «Unirse a una tienda», indica la dirección { $url } y escribe el código.
pairing-link = O abre este enlace en su navegador
pairing-needs-network = Activa el acceso por red para vincular otro dispositivo.
pairing-devices = Dispositivos vinculados
pairing-since = Vinculado el { $at }
pairing-none = No hay dispositivos vinculados.
pairing-revoke-question = El dispositivo vinculado a «{ $till }» deja de vender al instante. Sus ventas se conservan.
pairing-this-one = Este dispositivo
pairing-this-device = Es el dispositivo que estás usando. Se desconecta al momento y necesitará un nuevo código de emparejamiento, de otra caja o de la línea de comandos.

## Lost answers

lost-server = Esta caja ha perdido el servidor de la tienda y no puede vender. Sigue intentándolo sola.
lost-in-doubt = Un cobro se quedó sin respuesta. No lo repitas: la caja está averiguando qué pasó.
lost-sold = Ha vuelto la conexión. El cobro quedó registrado.
lost-not-sold = Ha vuelto la conexión. No se vendió nada: registra el cobro de nuevo o devuelve el dinero.
lost-finding-out = La última acción se quedó sin respuesta. No la repitas: la caja está averiguando qué pasó.
lost-fate-recorded = La acción que se quedó sin respuesta quedó registrada. No la repitas.
lost-fate-unrecorded = La acción que se quedó sin respuesta no contó, y no se registró nada. Hazla de nuevo.
lost-fate-untold = No se sabe si la acción que se quedó sin respuesta quedó registrada. Compruébalo antes de repetirla.
lost-secret = Se ha creado, pero su secreto se perdió por el camino y no se puede volver a mostrar. Quítalo si está en la lista y crea otro.
lost-settle-first = El último pago no está resuelto, así que no se añadió nada. Resuélvelo primero.

## Backups

backups-plan = Copias automáticas
backups-every-hours = Horas entre copias
backups-keep = Copias que se conservan
backups-folder = Carpeta
backups-folder-hint = En el equipo que guarda la tienda, mejor en otro disco. En blanco, es «backups» en la carpeta de datos.
backups-list = Copias hechas
backups-now = Hacer una copia ahora
backups-made = Copia hecha.
backups-none = Aún no hay copias.
backups-restore = Restaurar
backups-file = Archivo o carpeta de la copia, con su ruta completa
backups-restore-hint = Todo lo posterior que aún se pueda leer se repone, así que restaurar no deshace nada. La numeración pasa a series nuevas. Los registros sustituidos se guardan en la carpeta de datos.
backups-restart = La copia del { $at } está en buen estado. Cierra Sello y vuelve a abrirlo para restaurarla.
backups-by-command = Para restaurar una, detén Sello en el servidor y ejecuta allí este comando:
backups-command = sello restore ARCHIVO
backups-drives = Discos encontrados
backups-no-drives = No se ha encontrado otro disco. Conecta uno y aparecerá aquí, o escribe una carpeta.
backups-same-drive = Estas copias están en el mismo disco que los registros: si se estropea, se pierden ambos.
backups-same-drive-continue = Elige otro disco, o continúa para dejarlo así por ahora.
backups-trail = Entre una copia y otra, cada venta nueva se añade a la misma carpeta en segundos.
backups-trail-written = Última vez: { $at }.
backups-none-in-reach = Ahora no se ve ninguna copia en la carpeta.
backups-restore-anyway = Sustituir esta tienda

## Retiring

retire-title = Retirar el ordenador anterior
retire-question = ¿El ordenador o la carpeta de los que viene esta tienda están apagados para siempre? Este consultará entonces a Hacienda sus ventas sin enviar, y las enviará.
retire-warning = Si vuelve a encenderse, los dos podrían enviar la misma venta. No se puede deshacer.
retire-confirm = Está apagado para siempre
retire-done = El ordenador anterior se ha retirado.
