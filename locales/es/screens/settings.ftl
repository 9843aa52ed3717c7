## Settings

settings-tab-policy = Política
settings-tab-shop = Tienda
settings-tab-printer = Impresora
settings-tab-receipt = Tique
settings-tab-staff = Personal
settings-tab-rules = Reglas de caja
settings-tab-tills = Cajas
settings-tab-keys = Claves de API
settings-tab-webhooks = Webhooks
settings-tab-credentials = Credenciales
settings-tab-activity = Actividad
settings-tab-regime = Régimen fiscal
settings-tab-backups = Copias
settings-tab-live = Producción
settings-tab-computer = Este equipo
settings-tab-scales = Balanza
settings-tab-customers = Clientes
settings-tab-mail = Correo
settings-group-tax = Cumplir con Hacienda
settings-group-shop = Llevar la tienda
settings-group-selling = Vender en el mostrador
settings-group-receipts = Entregar tiques
settings-group-connections = Conectar cajas y programas
settings-intro-policy = Ninguna caja puede dar validez a una venta sin su sello. Elige qué hace la tuya mientras tanto.
settings-intro-shop = Cómo figura la tienda en los nuevos tiques y la zona horaria con que se fechan.
settings-intro-printer = La impresora de tiques de esta caja. Un problema de impresora nunca frena una venta.
settings-intro-receipt = Cuándo se imprime el tique y lo que quieras añadirle.
settings-intro-staff = Cada persona entra con su propio PIN. Los cajeros necesitan a un encargado para devoluciones, cambios de precio y ajustes.
settings-intro-rules = Cómo funcionan todas las cajas de esta tienda.
settings-intro-keys = Las claves permiten a otros programas registrar ventas y vigilar la cola.
settings-intro-webhooks = Sello avisa a tu sistema de gestión cuando una venta en cola se sella o necesita a una persona.
settings-intro-credentials = Lo que acredita ante Hacienda que esta es tu tienda.
settings-intro-activity = Devoluciones, descuentos, aperturas de cajón y cambios, con quién los hizo y quién los autorizó.
settings-intro-tills = Cada caja tiene su numeración, su cesta, su turno y su impresora. Las existencias son comunes.
settings-intro-regime = Lo que Hacienda necesita saber de la tienda y de lo que vende.
settings-intro-backups = Copias de todos los registros, hechas mientras vendes.
settings-intro-live = De la práctica a los documentos fiscales reales.
settings-intro-computer = Cómo arranca este equipo y de qué tienda es caja.
settings-intro-scales = Cómo lee la caja los códigos de barras que imprime tu balanza.
settings-intro-customers = Cuentas y tarjetas regalo. La caja solo muestra lo que uses.
settings-intro-mail = Envía tiques desde el correo de la tienda. Sin conexión, quedan en espera.
settings-customers-title = Clientes y sus cuentas
settings-customers-hint = Con un cliente en la lista, la caja guarda su historial y su saldo a favor, y le vende a cuenta hasta el límite que le des.
settings-customers-open = Abrir la lista de clientes
settings-customers-first = Dar de alta al primer cliente

## Policy

policy-question-on_offline = Cuando Hacienda no responde a tiempo
policy-question-on_rejection = Cuando Hacienda rechaza una venta
policy-question-on_queue_full = Cuando la cola alcanza uno de los límites
policy-answer-on_offline-block = Bloquear la venta
policy-answer-on_offline-block-hint = El cliente recupera su dinero y deja los artículos. No se vende nada durante una caída.
policy-answer-on_offline-pending = Vender y dar el tique después
policy-answer-on_offline-pending-hint = El cliente se lleva los artículos, pero no recibe tique hasta que llegue el sello.
policy-answer-on_offline-provisional = Vender con tique provisional
policy-answer-on_offline-provisional-hint = El papel indica que está pendiente del sello, que llega después automáticamente.
policy-answer-on_rejection-block = Bloquear la venta
policy-answer-on_rejection-block-hint = El cliente recupera su dinero y la cesta vuelve al cajero.
policy-answer-on_rejection-pending = Vender y dar el tique después
policy-answer-on_rejection-pending-hint = El cliente se lleva los artículos. No hay tique hasta que un encargado corrija la venta.
policy-answer-on_rejection-provisional = Vender con tique provisional
policy-answer-on_rejection-provisional-hint = El papel indica que no tiene validez fiscal. Un encargado debe corregir la venta.
policy-answer-on_queue_full-block = Bloquear la venta
policy-answer-on_queue_full-block-hint = Solo se completan las ventas que reciben su sello en caja.
policy-answer-on_queue_full-ask_manager = Avisar a un encargado
policy-answer-on_queue_full-ask_manager-hint = Cada nueva venta sin sello necesita el PIN de un encargado. Los demás programas quedan bloqueados.
policy-answer-on_queue_full-warn = Solo advertir
policy-answer-on_queue_full-warn-hint = Se sigue vendiendo y la cola crece sin límite.
policy-no-manager = Ningún encargado tiene PIN todavía, así que estas ventas se bloquearían. Añade uno en Personal.
policy-timing = Esperas y reintentos
policy-number-queue_limit = Máximo de ventas en cola
policy-number-queue_max_age_s = Espera máxima (horas)
policy-number-counter_wait_ms = Espera en caja (segundos)
policy-number-retry_first_ms = Primer reintento (segundos)
policy-number-retry_max_ms = Intervalo máximo (segundos)
policy-number-max_attempts = Intentos
policy-version = Versión { $version } · { $by } · { $at }
policy-save = Guardar la política
policy-saved = Guardada. Se aplica desde la próxima venta.
policy-deadline = El plazo de Hacienda es de { $limit }, y la espera máxima no puede superarlo.
policy-backwards = El primer reintento no puede tardar más que el intervalo máximo.

## Shop

shop-name = Nombre de la tienda
shop-tax-id = NIF
shop-address = Dirección
shop-time-zone = Zona horaria

## Printer

printer-condition-none = Sin impresora
printer-condition-ready = Impresora lista
printer-condition-unknown = Impresora sin estado
printer-condition-paper_low = Queda poco papel
printer-condition-paper_out = Sin papel
printer-condition-cover_open = Tapa de la impresora abierta
printer-condition-faulty = Fallo de la impresora
printer-condition-unreachable = Impresora sin conexión
printer-found = Encontradas en este equipo
printer-none-found = Ninguna. Una impresora de red muestra su dirección en la página de autotest.
printer-link = Conexión
printer-kind-network = Red
printer-kind-usb = USB
printer-kind-serial = Puerto serie
printer-kind-device = Archivo de dispositivo
printer-kind-spooler = Cola de impresión del sistema
printer-host = Nombre o dirección
printer-port = Puerto
printer-usb-vendor_id = ID del fabricante (hex)
printer-usb-product_id = ID del producto (hex)
printer-queue = Nombre de la impresora
printer-path = Ruta
printer-baud = Velocidad (baudios)
printer-flow-control = Control de flujo
printer-flow-rts_cts = RTS/CTS
printer-flow-xon_xoff = XON/XOFF
printer-flow-none = Ninguno
printer-model = Modelo
printer-custom = Personalizado
printer-fine-tune = Ancho, página de códigos, corte y QR
printer-profile-columns = Columnas
printer-profile-dots = Puntos por línea
printer-profile-band_rows = Franja de imagen (filas)
printer-profile-code_page_number = Número de página de códigos
printer-profile-code_page = Página de códigos
printer-profile-cutter = Corte
printer-profile-qr = Código QR
printer-code-page-pc437 = PC437
printer-code-page-pc850 = PC850
printer-code-page-pc852 = PC852
printer-code-page-pc858 = PC858
printer-code-page-pc860 = PC860
printer-code-page-pc866 = PC866
printer-code-page-windows1250 = Windows-1250
printer-code-page-windows1251 = Windows-1251
printer-code-page-windows1252 = Windows-1252
printer-cutter-partial = Corte parcial
printer-cutter-full = Corte total
printer-cutter-none = Sin corte
printer-qr-raster = Enviado como imagen
printer-qr-native = Generado por la impresora
printer-drawer = Hay un cajón portamonedas conectado a esta impresora
printer-test = Imprimir una página de prueba
printer-test-page = Página de prueba
printer-balance-paper = Extracto o tarjeta regalo
printer-remove = Quitar la impresora
printer-jobs = Pendiente de imprimir

## Additions to the receipt

branding-logo = Logotipo
branding-logo-hint = Un PNG o JPEG. El negro puro sobre blanco se imprime mejor.
branding-choose = Elegir una imagen
branding-too-large = Esa imagen es demasiado grande. El logotipo puede ocupar 750 kB como máximo.
branding-header = Encima de los artículos
branding-footer = Al final

## Till rules

rules-field-discount = Límite de descuento (%)
rules-field-discount-hint = El cajero necesita a un encargado para descontar más que esto en cualquier línea.
rules-field-idle = Bloquear tras (segundos)
rules-field-idle-hint = Una caja inactiva vuelve a pedir el PIN. Con 0 no se bloquea nunca.
rules-field-rounding = Moneda más pequeña
rules-field-rounding-hint = El efectivo se redondea a este valor, por ejemplo 0,05. Las tarjetas y los impuestos no se redondean nunca. 0 lo desactiva.
rules-guards = Un cajero también necesita el PIN de un encargado para
rules-guards-hint = Marcado o no, todo esto queda en Actividad y se cuenta en el informe Z.
rules-guarded-more_at_override = Vender más unidades a un precio que se cambió para menos
rules-guarded-item_renamed = Vender un producto con otro nombre
rules-guarded-open_item = Vender un artículo de precio libre
rules-guarded-line_removed = Quitar una línea o bajar su cantidad
rules-guarded-basket_cleared = Vaciar la cesta
rules-guarded-part_returned = Devolver parte de un pago dividido
rules-guarded-drawer_overdrawn = Sacar más efectivo del que debería haber en el cajón
rules-switch-asks_before_printing = Preguntar antes de imprimir el tique
rules-switch-asks_before_printing-hint = El cajero lo imprime si el cliente lo quiere. El tique provisional se imprime siempre.
rules-switch-offers_whatsapp = Ofrecer el tique por WhatsApp
rules-switch-offers_whatsapp-hint = WhatsApp se abre con el tique ya escrito, para que lo envíe el cajero.
rules-switch-sells_gift_cards = Vender tarjetas regalo
rules-switch-sells_gift_cards-hint = Cada una se imprime con un código para escanear. Si dejas de venderlas, las ya vendidas siguen valiendo.

## Tills

tills-series = la numeración empieza por { $series }
tills-add = Añadir una caja
tills-series-number = Número de serie
tills-series-hint = Cámbialo solo si otro programa ya ha usado esta serie.
tills-continue-from = Continuar desde el número
tills-continue-hint = Para mantener una serie que ha usado otro programa, indica el primer número que no usó.
tills-this-one = Esta caja

## Network access

listener-title = Acceso por red
listener-is-off = Desactivado. Ninguna otra caja ni programa puede conectar con esta.
listener-listening = Escuchando en { $url }
listener-address = Dirección y puerto
listener-cert = Archivo del certificado TLS
listener-key = Archivo de la clave TLS
listener-proxy = Un proxy por delante se encarga del TLS
listener-on = Activar
listener-off = Desactivar
listener-hint = Para otras cajas, indica la dirección de red de este equipo, como 192.168.1.20:8640, y deja que Sello cree su propio certificado. 127.0.0.1 solo sirve para este equipo.
listener-self-signed = Dejar que Sello cree su propio certificado (el navegador pregunta una vez)

## API keys

keys-name = Para qué es la clave
keys-read-only-hint = Solo lectura, para supervisión
keys-create = Crear una clave
keys-issued = Nueva clave de API
keys-access-full = Acceso total
keys-access-read_only = Solo lectura
keys-access-revoked = Revocada
keys-revoke = Revocar
keys-revoke-question = Todo lo que use «{ $name }» dejará de funcionar al momento.
keys-none = Todavía no hay claves.

## Webhooks

webhooks-url = Dirección de destino
webhooks-event-completed = Una venta en cola ha recibido su sello
webhooks-event-dead-letter = Una venta en cola necesita a una persona
webhooks-add = Añadir un webhook
webhooks-secret = Secreto de firma
webhooks-none = Todavía no hay webhooks.
webhooks-test = Enviar una prueba
webhooks-remove-question = También se eliminan su registro y los eventos sin entregar.
webhooks-no-deliveries = Todavía no se ha enviado nada.
webhooks-delivered = Entregado
webhooks-waiting = En espera
webhooks-failed = Fallido
webhooks-tries =
    { $count ->
        [one] { $count } intento
       *[other] { $count } intentos
    }

## Credentials

credentials-renew-hint = La Hacienda de demostración puede emitir un secreto nuevo para esta tienda. Sello lo cifra sin mostrarlo.
credentials-renew = Obtener un secreto nuevo
credentials-renewed = El secreto nuevo ya está en uso.
credentials-rotate-hint = La clave maestra cifra todos los secretos de esta carpeta de datos. Al sustituirla se destruye la anterior.
credentials-rotate = Sustituir la clave maestra
credentials-rotated = Se ha sustituido la clave maestra.
credentials-sealed = Las credenciales se guardan cifradas y nunca se muestran. Un campo en blanco conserva lo guardado.
credentials-save = Guardar credenciales

## Activity

activity-none = Todavía no hay nada.
activity-action-credentials_changed = Credenciales cambiadas
activity-action-entry_retried = Reintento
activity-action-rejections_corrected = Rechazos corregidos
activity-action-document_corrected = Documento corregido
activity-action-document_renumbered = Documento renumerado
activity-action-invoice_replaced = Factura sustituida
activity-action-series_left = Serie abandonada
activity-action-tax_table_imported = Tabla de impuestos cargada
activity-action-left_to_accountant = Dejado a la gestoría
activity-action-key_created = Clave creada
activity-action-key_revoked = Clave revocada
activity-action-barcode_added = Código de barras añadido
activity-action-cash_moved = Entrada o retirada de efectivo
activity-action-large_discount = Descuento por encima del límite
activity-action-pins_locked = Bloqueo por PIN incorrectos
activity-action-price_override = Precio cambiado
activity-action-product_added = Producto creado
activity-action-refund = Devolución
activity-action-sale_cancelled = Venta anulada
activity-action-staff_removed = Baja de personal
activity-action-staff_saved = Ficha de personal guardada
activity-action-till_rules_changed = Reglas de caja cambiadas
activity-action-no_sale = Cajón abierto sin venta
activity-action-shop_changed = Datos de la tienda cambiados
activity-action-webhook_added = Webhook añadido
activity-action-webhook_removed = Webhook eliminado
activity-action-catalogue_imported = Catálogo importado
activity-action-product_changed = Producto modificado
activity-action-products_changed = Productos modificados
activity-action-regime_settings_changed = Datos fiscales modificados
activity-action-till_changed = Caja modificada
activity-action-records_missing = Registros que faltan tras una restauración
activity-action-predecessor_retired = Ordenador anterior retirado
activity-action-restored = Copia restaurada
activity-action-went_live = Paso a producción
activity-action-more_at_override = Más unidades a precio cambiado
activity-action-item_renamed = Vendido con otro nombre
activity-action-open_item = Artículo de precio libre
activity-action-line_removed = Quitado de la cesta
activity-action-basket_cleared = Cesta vaciada
activity-action-part_returned = Pago parcial devuelto
activity-action-drawer_overdrawn = Salida mayor que el efectivo del cajón
activity-action-estimates_wrong = Ventas fechadas con un reloj erróneo
activity-action-variants_made = Variantes creadas
activity-action-offer_saved = Oferta guardada
activity-action-offer_removed = Oferta eliminada
activity-action-extras_saved = Extras guardados
activity-action-extras_removed = Extras eliminados
activity-action-credit_limit_set = Límite de crédito fijado
activity-action-customer_erased = Datos de cliente borrados
activity-action-customers_imported = Clientes importados
activity-action-balance_adjusted = Saldo ajustado
activity-action-balance_movement_cancelled = Pago a cuenta o tarjeta regalo anulados
activity-action-returned_without_receipt = Devolución sin tique
activity-action-payment_account_saved = Cuenta de pagos guardada
activity-action-payment_account_removed = Cuenta de pagos quitada
activity-action-terminal_changed = Datáfono cambiado
activity-action-charge_seen_approved = Cobro dado por pagado
activity-action-charge_set_aside = Cobro apartado por otro pago
activity-action-charge_settled = Cobro resuelto a mano
activity-action-charge_noted = Aviso de cobro visto
activity-action-charge_given_back = Cobro restaurado devuelto
activity-action-mail_server_changed = Servidor de correo cambiado
activity-action-supplier_saved = Proveedor guardado
activity-action-goods_received = Entrada recibida
activity-action-stocktake_applied = Inventario aplicado
activity-action-stocktake_discarded = Inventario descartado

## Scale labels

scales-try = Probar una etiqueta
scales-try-hint = Escanéala o teclea sus 13 dígitos
scales-try-help = Se lee con los formatos de abajo, guardados o no. No se vende nada.
scales-digits = { $typed } de 13 dígitos
scales-sells = La caja vendería { $product } × { $quantity } por { $total }.
scales-read = Leída con { $layout }: artículo { $item }, { $value }.
scales-no-match = Ningún formato encaja con esta etiqueta.
scales-layouts = Formatos
scales-layout = Formato { $place }
scales-letters = Un carácter por dígito: los dígitos iniciales, luego I para la referencia, W para los gramos, P para el precio, X para ignorar y C para el dígito de control.
scales-in-words = Empieza por { $start }, luego { $parts }.
scales-part-item =
    { $count ->
        [one] { $count } dígito de artículo
       *[other] { $count } dígitos de artículo
    }
scales-part-weight = { $count } de gramos
scales-part-price = { $count } de precio
scales-part-ignored =
    { $count ->
        [one] { $count } ignorado
       *[other] { $count } ignorados
    }
scales-not-a-layout = Son 13 caracteres: 2 o 02 al principio, algunas I, W o P, y C al final.
scales-remove = Quitar el formato { $layout }
scales-none = Ninguno. La caja no lee etiquetas de balanza.
scales-unsaved = Aún sin guardar.
scales-add = Añadir un formato
scales-presets = Elige el más parecido. Después puedes editarlo.
scales-preset-weight = La etiqueta lleva el peso
scales-preset-price = La etiqueta lleva el precio
scales-preset-toledo = Toledo o Filizola, con el precio
scales-preset-six = Referencia larga, con el precio
scales-replaces = Sustituye a { $layouts }, porque sus etiquetas empiezan igual.
scales-use = Usar este formato

## E-mail

mail-from = Dirección del remitente
mail-host = Servidor de salida (SMTP)
mail-security = Cifrado
mail-security-starttls = STARTTLS (lo habitual)
mail-security-tls = TLS desde el inicio (SSL)
mail-security-none = Ninguno
mail-username = Usuario
mail-password = Contraseña
mail-password-kept = En blanco, se conserva
mail-unencrypted = Sin cifrado, cualquiera por el camino puede leer lo que se envía.
mail-hint = Tu proveedor de correo te da estos datos. Muchos piden una contraseña de aplicación, no la de acceso. Se guarda cifrada y nunca se muestra.
mail-remove = Dejar de enviar correo
mail-remove-question = Se olvidan el servidor y su contraseña, y la caja deja de ofrecer el envío por correo.
mail-test = Enviar una prueba
mail-test-to = Dirección para la prueba
mail-test-hint = Sale por { $host }, según lo guardado.
mail-test-taken = El servidor aceptó la prueba. Búscala en { $to }.
mail-log = Tiques por correo
mail-none = Aún no hay ninguno.
mail-status-waiting = En espera
mail-status-sent = Enviado
mail-status-failed = Fallido
activity-action-return_invoice_issued = Factura de devolución emitida
tills-continue-invoices-from = Continuar las facturas desde el número
activity-action-computer_joined = Ordenador añadido
activity-action-computer_retired = Ordenador retirado
activity-action-computer_promoted = Nombrado principal
activity-action-allowance_set = Límite sin conexión fijado
activity-action-spent_out_of_reach = Autorizado sin conexión
activity-action-products_merged = Productos unidos
activity-action-enrolled = Se unió a una cadena
activity-action-office_left = Dejó la cadena
computer-autostart = Arrancar con el equipo
computer-autostart-hint = La caja se abre sola cuando esta cuenta inicia sesión en el equipo.
settings-tab-support = Soporte
settings-intro-support = Un archivo para quien te ayuda cuando algo falla.
support-holds = Lleva la versión y el registro de Sello, y el estado de la cola, las impresoras y las copias.
support-lacks = No contiene contraseñas, claves, ventas ni datos de clientes. Sello no lo envía a nadie.
support-save = Guardar un archivo de soporte
support-save-server = Guardar el del equipo principal
