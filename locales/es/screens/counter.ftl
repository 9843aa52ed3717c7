## Payment methods

method-cash = Efectivo
method-card = Tarjeta
method-transfer = Transferencia
method-other = Otro
tender-account = A cuenta
tender-gift_card = Tarjeta regalo
tender-exchange = Cambio de artículos

## Sell

sell-search = Escanea un código de barras o busca
sell-categories = Categorías
sell-products = Productos
sell-all = Todo
sell-per-kilo = {" "}/ kg
sell-more = Mostrar más ({ $count })
sell-no-match = No hay resultados para «{ $words }»
sell-no-match-hint = Prueba con menos letras o escanea el código de barras.
sell-no-products = Esta tienda no tiene productos
sell-no-products-hint = Escanea un código de barras para crear uno.
sell-basket = Cesta
sell-ready = Caja lista para el siguiente cliente
sell-ready-hint = Escanea un producto, búscalo o toca su botón.
sell-clear = Vaciar la cesta
sell-menu = Más
sell-park = Aparcar
sell-parked = Cestas aparcadas
sell-parked-count =
    { $count ->
        [one] { $count } aparcada
       *[other] { $count } aparcadas
    }
sell-none-parked = No hay cestas aparcadas.
sell-no-shift = Abrir el turno con fondo de caja
sell-open-item = Artículo de precio libre
sell-basket-discount = Descuento en la cesta
sell-line-discount = Descuento en la línea
sell-discount = Descuento
sell-off = {" "}· { $amount } de descuento
sell-discount-by-percent = Porcentaje
sell-discount-by-percent-hint = Descuento en % (0 lo quita)
sell-discount-by-amount = Importe
sell-discount-by-amount-hint = Importe del descuento (0 lo quita)
sell-change-price = Cambiar el precio
sell-customer = Cliente
sell-note = Nota
sell-note-hint = Se imprime en el tique
sell-display = Pantalla del cliente
sell-quantity-short = Cant.
sell-clear-question = ¿Quitar todo de la cesta?
sell-no-sale = Abrir el cajón
sell-times =
    { $unit ->
        [kg] { $quantity } kg × { $price }
       *[each] { $quantity } × { $price }
    }
sell-fewer = Uno menos
sell-one-more = Uno más
sell-quantity = Cantidad
sell-weight = Peso
sell-kilos = Peso en kg
sell-remove = Quitar la línea
sell-last-sale = Última venta { $number }
sell-tax = Impuestos incluidos
sell-total = Total
sell-pay = Cobrar
sell-empty-basket = La cesta está vacía. Escanea o elige antes un producto.
sell-open-price = Precio libre
sell-full-screen = Pantalla completa
sell-basket-changed = La cesta se ha cambiado en otro dispositivo. Revísala e inténtalo de nuevo.
sell-missed = No está en la cesta: { $items }. Pásalo otra vez, o apártalo.
sell-favourites = Favoritos
sell-all-categories = Todas las categorías
sell-stock = Stock { $quantity }
sell-stock-low = Solo { $quantity }
sell-stock-none = Agotado
sell-saved = Ahorro en ofertas

## Variants and extras

pick-variant = ¿Cuál?
pick-no-variants = Ninguna de sus variantes está a la venta.
pick-by-name = { $code } pide elegir antes. Busca el producto por su nombre.
choose-title = Extras
choose-edit = Extras y nota de la línea
choose-exactly = Elige { $count }
choose-up-to = Opcional, hasta { $max }
choose-between = Elige de { $min } a { $max }
choose-short = Elige antes { $count } en «{ $set }».
choose-note = Nota de esta línea
choose-add = Añadir

## Whose basket it is

name-title = Nombre o mesa
name-tables = Mesa
name-table = Mesa { $number }
name-keep-open = Dejarla abierta
name-taken = «{ $name }» ya está aparcada. Para añadir a esa cuenta, recupérala antes.
buyer-from-list = Elegir de la lista
buyer-available = { $amount } disponible a cuenta
buyer-open = Abrir su cuenta
buyer-on-receipt = Poner { $id } en el tique
buyer-off-receipt = Quitar su NIF del tique
buyer-remove = Quitar de esta venta

## An exchange

swap-of = Devuelto de { $number }
swap-drop = Cancelar el cambio
swap-ready = Ahora, los artículos nuevos
swap-ready-hint = Escanea o toca lo que se lleva el cliente a cambio.
swap-new-goods = Artículos nuevos
swap-returned-goods = Artículos devueltos
swap-credit = Lo devuelto cubre { $amount }
swap-finish = Terminar el cambio
swap-even = Cambio sin diferencia: nada que pagar
swap-back-as = A devolver: { $tender }
swap-back-afterwards = Termina antes el cambio.
swap-back-cash = Devuelve en efectivo
swap-back-card = Devuelve en el datáfono
swap-back-transfer = Devuelve por transferencia
swap-back-other = Devuelve como se pagó
swap-back-account = Esto va a su cuenta, no se entrega en mano
swap-back-gift_card = Esto va a una tarjeta regalo o un vale, no se entrega en mano
swap-is-returned = La devolución ya está registrada. Lo que no se gaste queda en el vale impreso.
swap-not-returned = El cambio no se ha terminado, así que aún no se debe nada por lo devuelto.
swap-went-back = Devolución { $amounts }

## A return without a receipt

takeback-title = Devolución sin tique
takeback-how = Escanea primero los artículos devueltos en una cesta vacía y vuelve aquí. El cliente recibe saldo en la tienda.
takeback-to-customer = Estos artículos vuelven al stock, y su total va a la cuenta de { $name }. No se devuelve dinero.
takeback-to-voucher = Estos artículos vuelven al stock, y su total va a un vale. No se devuelve dinero.
takeback-confirm = Dar { $amount } de saldo
takeback-credited = Se han abonado { $amount } en la cuenta de { $name }.
takeback-on-voucher = Hay { $amount } en un vale nuevo. Entrégaselo al cliente.
takeback-show-voucher = Ver el vale

## A new product at the counter

product-offer = Darlo de alta
product-title = Nuevo código de barras { $barcode }
product-description = Descripción
product-price = Precio
product-tax = Impuesto (%)
product-category = Categoría
product-by-weight = Se vende al peso, con precio por kg
product-create = Crear y vender
product-attach = Es { $name }

## The customer’s screen

display-welcome = Bienvenidos
display-thanks = Gracias
display-refunded = Tu devolución
display-paid = Pagado: { $tender }
display-saved = Ahorras { $amount }
display-returned = Devuelto: { $quantity } × { $goods }
display-to-spend = Tu saldo
display-back = Te devolvemos: { $tender }

## Taking payment

pay-title = Cobro
pay-to-pay = A pagar
pay-quick = Importes rápidos
pay-exact = Importe justo
pay-received = Importe entregado
pay-left-of = Falta por pagar, de un total de { $total }
pay-reference = Referencia de la tarjeta (opcional)
pay-part-in-cash = Cobrar esta parte en efectivo
pay-taken = Ya cobrado
pay-change = Cambio
pay-short = Falta por pagar
pay-stamping = Obteniendo el sello…
pay-rounded = En efectivo { $amount }, redondeado
pay-not-recorded = Sello no respondió, y este pago no está registrado. Regístralo otra vez, de la misma forma.
pay-changed-to = La cesta se ha cambiado en otro dispositivo. Ahora suma { $total }.
pay-card-use = Pagar con ella
pay-card-empty = A esa tarjeta regalo no le queda saldo.
pay-card-used = Esa tarjeta regalo ya paga una parte de esta venta.

## After a sale: what happened, and what to do next

outcome-label = Resultado
outcome-change-due = Cambio a devolver
outcome-paid = Pagado
outcome-next = Siguiente venta
outcome-next-hint = O escanea el primer artículo del siguiente cliente.
outcome-result-stamped = Hacienda ha sellado esta venta.
outcome-result-stamped-hint = Entrega el tique.
outcome-result-stamped_late = Ya ha llegado el sello.
outcome-result-stamped_late-hint = Entrega el tique definitivo.
outcome-result-cancelled = Esta venta se ha anulado.
outcome-result-cancelled-hint = Devuelve el dinero al cliente.
outcome-result-provisional_offline = La venta sigue en pie, pero Hacienda no ha respondido.
outcome-result-provisional_offline-hint = Entrega el tique provisional. El sello se obtendrá automáticamente.
outcome-result-provisional_rejected = La venta sigue en pie, pero Hacienda la ha rechazado.
outcome-result-provisional_rejected-hint = Entrega el tique provisional y avisa a un encargado para que la corrija.
outcome-result-pending_offline = La venta sigue en pie, pero no tendrá tique hasta que llegue el sello.
outcome-result-pending_offline-hint = Dale este número al cliente para que pueda recoger el tique.
outcome-result-pending_rejected = La venta sigue en pie, pero Hacienda la ha rechazado.
outcome-result-pending_rejected-hint = Dale este número al cliente y avisa a un encargado para que la corrija.
outcome-result-disputed = La venta sigue en pie, pero Hacienda tiene otro documento para ella.
outcome-result-disputed-hint = Dale este número al cliente y avisa a un encargado. No la cobres otra vez.
outcome-result-voucher = Aún se debe su documento fiscal.
outcome-result-voucher-hint = Entrega el vale y avisa a un encargado.
outcome-on-account = Apuntado a cuenta
outcome-card-left = Queda en { $card }: { $amount }
outcome-ask-to-print = Pregunta si quiere el tique.
outcome-print = Imprimir el tique

## A blocked sale

blocked-title = Esta venta no se ha completado
blocked-because-offline = Hacienda no ha respondido y esta tienda no vende sin sello.
blocked-because-rejected = Hacienda la ha rechazado.
blocked-because-queue_full = No ha recibido sello y ya hay demasiadas ventas esperando el suyo.
blocked-hand-back-cash = Devuelve { $amount } en efectivo.
blocked-hand-back-card = Anula el cobro de { $amount } en el datáfono.
blocked-hand-back-transfer = Devuelve la transferencia de { $amount }.
blocked-hand-back-other = Devuelve el pago de { $amount }.
blocked-next = No entregues los artículos. La cesta sigue como estaba, así que puedes volver a intentarlo.
blocked-to-basket = Volver a la cesta
blocked-withheld = «{ $product }» va ahora sin GTIN. Vuelve a cobrar.
blocked-allow = Permitir esta venta
blocked-not-charged = { $tender }: no se han cargado los { $amount }.

## The receipt

receipt-label = Tique
receipt-qr = Código QR
receipt-logo = Logotipo de la tienda
receipt-print = Imprimir
receipt-pdf = PDF
receipt-a4 = A4
receipt-sent = Enviado a la impresora.
receipt-saved = Guardado como { $place }
receipt-none = Sin tique
receipt-waiting = Aparecerá aquí en cuanto llegue el sello.
receipt-blocked = La venta se bloqueó en caja.
