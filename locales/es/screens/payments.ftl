charge-kind-debit = Tarjeta de débito
charge-kind-credit = Tarjeta de crédito
charge-kind-pix = PIX
charge-instalments-label = Plazos con tarjeta de crédito
charge-in-full = Crédito en un solo pago
charge-instalments =
    { $count ->
        [one] { $count } plazo
       *[other] { $count } plazos
    }
charge-cancel = Cancelar el cobro
charge-manager-may = Si el cliente no puede esperar, un encargado puede decidir:
charge-covers-all = Está todo pagado. No cobres otra vez.
charge-finish = Terminar la venta
charge-awaits-sale = Ya se han pagado { $amounts } con tarjeta o PIX. Termina la venta o devuélvelo.
charge-show = Abrir el pago
charge-give-back = Devolver el dinero
charge-give-back-question = Se devuelven { $amount } a la tarjeta o cuenta de la que salieron.
charge-giving-back = La devolución está en marcha. Se ve en la Cola hasta que termina.
charge-cleared = Los { $amount } pagados con tarjeta o PIX vuelven solos al cliente.
blocked-charge-stays = { $amount } ({ $means }) sigue pagado. No lo cobres otra vez: reintenta la venta o devuelve el dinero.
reverse-charged = Sello devuelve { $charged } por sí solo: no lo entregues.
reverse-charged-done = Anulada. La devolución de { $charged } está en marcha.

pix-code = Código PIX
pix-print = Imprimir el código
pix-check-the-bank = Nada confirma este código. Comprueba en la app del banco de la tienda que el dinero ha llegado, no en el móvil del cliente.
pix-has-arrived = El dinero ha llegado
pix-not-paid = No se ha pagado
display-scan = Escanea para pagar con PIX
display-use-terminal = Paga en el datáfono
display-checking = Un momento: estamos comprobando tu pago

charge-state-waiting = En espera
charge-state-unknown = Desconocido
charge-state-approved = Pagado
charge-state-declined = No pagado
charge-state-reversing = En devolución
charge-state-reversed = Devuelto
charge-authorisation = Autorización { $code }
charge-payback-under_way = { $amount } en devolución
charge-payback-done = { $amount } devuelto
charge-payback-refused = No se pudo devolver { $amount }
charge-payback-by_hand = { $amount } resuelto por un encargado
charge-verdict-saw_approved = Lo vi aprobado
charge-verdict-saw_approved-hint = Solo si el datáfono o el banco de la tienda lo muestra aprobado. Contará como pagado. La caja sigue preguntando y avisa a un encargado si no lo fue.
charge-verdict-take_other_payment = Cobrar de otra forma
charge-verdict-take_other_payment-hint = El cliente paga otra vez. Si resulta que este cobro también se pagó, su dinero vuelve solo. Díselo al cliente.
charge-verdict-record = Registrar
charge-ask-now = Preguntar ahora
charge-pay-back-again = Reintentar la devolución
charge-asking-again = Preguntando al proveedor ahora.
charge-open-sale = Abrir la venta
charge-exchanges = Mensajes con el proveedor
charge-no-exchanges = No se envió nada.
charge-operation-sign_in = Autenticación
charge-operation-charge = Cobro enviado
charge-operation-query = Consulta
charge-operation-stop = Petición de cancelación
charge-operation-pay_back = Petición de devolución
charge-show-all = Mostrar también los resueltos
charge-all-settled = Todos los pagos con tarjeta y PIX están resueltos.
charge-none = Aún no se ha cobrado nada.
queue-documents = Documentos fiscales
reports-tender-kinds = Débito, crédito y PIX

reconcile-title = Conciliar con el proveedor
reconcile-day = Día
reconcile-compare = Conciliar
reconcile-matched =
    { $count ->
        [one] { $count } pago coincide.
       *[other] { $count } pagos coinciden.
    }
reconcile-differ =
    { $count ->
        [one] { $count } no coincide.
       *[other] { $count } no coinciden.
    }
reconcile-totals = Aquí { $here }, en el proveedor { $there }.
reconcile-difference = Diferencia
reconcile-here = Aquí
reconcile-there = Proveedor
reconcile-kind-only_here = El proveedor no lo tiene
reconcile-kind-only_there = No se cobró desde la caja
reconcile-kind-amount_differs = Los importes no coinciden
reconcile-kind-unknown = Aquí no se sabe su resultado
reconcile-nothing = Ese día no se cobró nada.

settings-tab-payments = Tarjetas y PIX
settings-intro-payments = Envía el importe al datáfono o al banco, para que nadie lo teclee dos veces.
payments-real-money = Esta tienda está en prácticas, pero una cuenta real de las de abajo mueve dinero de verdad. Usa el datáfono de prácticas o una cuenta de pruebas del proveedor.
payments-set-up = Configurado
payments-secrets-kept = Las claves y los certificados se guardan cifrados y no se vuelven a mostrar. Déjalos en blanco para conservarlos.
payments-test = Probar la cuenta guardada
payments-remove = Quitar la cuenta
payments-remove-question = ¿Quitar { $provider }? La caja ya no podrá cobrar ni devolver con esa cuenta.
terminal-title = Datáfono de { $till }
terminal-none = No hay ninguno conectado, así que el cajero teclea el importe en el datáfono.
terminal-is-practice = El datáfono de prácticas. No mueve dinero, y sus fallos están en Práctica.
terminal-is-reader = El datáfono SumUp «{ $name }».
terminal-use-practice = Usar el datáfono de prácticas
terminal-remove = Desconectar
terminal-remove-question = Los cajeros de esta caja teclearán cada importe en el datáfono.
terminal-needs-account = Para emparejar un datáfono SumUp, guarda antes la cuenta de abajo.
terminal-code = Código de emparejamiento
terminal-code-hint = En el datáfono: Conexiones → API → Conectar.
terminal-pair = Emparejar el datáfono
terminal-paired = SumUp aceptó el código. El datáfono lo confirma en su pantalla.
terminal-list = Elegir uno ya emparejado
terminal-unconfirmed = Aún sin confirmar
terminal-use = Usar en esta caja
terminal-no-readers = No hay ningún datáfono emparejado con esta cuenta.

practice-terminal-intro = Elige cómo se comporta el datáfono de prácticas y cobra con tarjeta o PIX.
practice-terminal-approves = Aprueba
practice-terminal-approves-hint = El cliente paga enseguida.
practice-terminal-declines = Deniega
practice-terminal-declines-hint = Todas las tarjetas se deniegan.
practice-terminal-hesitates = El cliente duda
practice-terminal-hesitates-hint = Nadie paga, así que cancélalo.
practice-terminal-races = Paga cuando cancelas
practice-terminal-races-hint = La tarjeta se pasa justo entonces.
practice-terminal-loses_replies = Cobra sin responder
practice-terminal-loses_replies-hint = Cobra, y no llega respuesta.
practice-terminal-loses_requests = No recibe nada
practice-terminal-loses_requests-hint = No cobra, y no llega respuesta.
practice-terminal-refuses_refunds = Deniega devoluciones
practice-terminal-refuses_refunds-hint = Esperan a un encargado en la Cola.
charge-verdict-noted = Marcar como visto
charge-verdict-noted-hint = Esto solo quita el aviso. Lo que se está devolviendo sigue su curso, así que no se lo pagues al cliente.
charge-verdict-settled_by_hand = Resolver a mano
charge-verdict-settled_by_hand-hint = La caja deja de consultar y no devuelve nada más: lo que se deba al cliente lo devuelves tú. Mira antes la lista del proveedor, para no devolverlo dos veces.
charge-left-on-basket = Aún no tiene venta. Termina la venta en esa caja o devuelve el dinero.
charge-by-hand = Otro datáfono
charge-by-hand-hint = Cobra primero en ese datáfono. La caja solo registra el pago.
charge-goes-to-terminal = Con tarjeta, el importe se envía al datáfono.
charge-overpaid = La cesta vale ahora menos de lo cobrado. Devuelve ese pago abajo y cobra el nuevo importe.
charge-stop-takes-time = El datáfono puede tardar algo más de un minuto en confirmarlo.
charge-unsettled-at-till = Hay pagos con tarjeta o PIX sin resolver en esta caja: { $amounts }. Salen en el informe Z y siguen en la Cola.
refund-hand-back-charge = El reembolso de { $amount } ({ $means }) es automático. No lo entregues en mano.
swap-back-charge = Reembolso automático a la tarjeta o cuenta
refund-charge-stuck = Por ahora no se puede reembolsar { $amount } ({ $means }) automáticamente.
refund-by-hand = La caja no lo envía: haz tú la devolución.
refund-pix-or-transfer = PIX o transferencia
payments-test-passed = { $provider }: la prueba ha ido bien y se han aceptado las credenciales de la tienda.
reconcile-hint = Compara las ventas de un día con la lista del proveedor. Los importes ya descuentan las devoluciones.
reconcile-kind-still_owed = Aún se debe dinero al cliente
reconcile-kind-no_sale = Se pagó y no tiene venta
