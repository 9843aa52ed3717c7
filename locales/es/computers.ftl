home-only = Solo el ordenador principal de la tienda puede cambiar esto.
home-away = Esto se cambia en { $computer }, el ordenador principal de la tienda, con el que ahora no hay conexión. No se ha guardado nada.
home-silent = { $computer } ha dejado de responder, así que puede que esto se haya guardado o no. Compruébalo cuando vuelva.
kept-elsewhere = Esto se hizo en { $computer }, así que solo se puede cambiar allí.
kept-by-retired = Esto se hizo en { $computer }, que está retirado. El ordenador principal lo asume cuando tenga noticias de todos los demás.
till-runs-elsewhere = { $till } funciona en otro ordenador. Hazlo allí o, si está apagado para siempre, retíralo antes.
till-of-retired = { $till } funcionaba en un ordenador que está retirado. Crea un nuevo código de vinculación en el ordenador principal.
numbered-till-name = Caja { $number }
noun-computer = ordenador
noun-shared-setting = un ajuste, o productos en bloque

balance-out-of-reach = Este saldo no se puede comprobar hasta que haya conexión con { $computer }. Cobra de otra forma o vuelve a intentarlo en un momento.
sale-out-of-reach = { $computer } tiene que confirmar que esta venta no se devuelve dos veces, y no hay conexión. Vuelve a intentarlo cuando la haya.
doing-out-of-reach = Continuar sin consultar al otro ordenador

computer-retired = Este ordenador se ha retirado, así que ya no vende ni envía nada. Entrega por sí solo sus últimos registros a la tienda. Para volver a usarlo, empieza de cero y únelo de nuevo.
computer-forked = Este ordenador volvió a un día anterior y ha funcionado solo desde entonces, así que ya no encaja con los registros de la tienda. No vende ni envía nada más. Lo que vendió desde entonces solo está aquí y puede repetir números: guárdalo para el asesor. Retíralo desde otro ordenador, y después empieza de cero y únelo de nuevo.
put-back-and-caught-up = Este ordenador había vuelto a un día anterior. Recupera lo que le falta de los otros ordenadores de la tienda y ahora vende en la serie { $series }.
computer-key-lost = Este ordenador ha perdido su clave maestra, así que los demás ordenadores de la tienda no lo reconocen. Retíralo desde uno de ellos y únelo de nuevo con una carpeta de datos vacía.
computers-unheard = Esperando noticias de { $computers }. Hasta entonces, este ordenador no asume saldos ni ventas de otro. Enciende cada uno o retíralo.
computers-clash =
    { $count ->
        [one] Los ordenadores de la tienda hicieron algo sin saber uno del otro, y hay que revisarlo.
       *[other] Los ordenadores de la tienda hicieron { $count } cosas sin saber uno del otro, y hay que revisarlas.
    }
queried-before-sending = Puede que otro ordenador lo haya enviado, así que primero se consulta a la administración.
silence-passed-on = La administración ha pedido a otro ordenador de la tienda que espere.
stock-note-sold-before-count = Vendido antes del recuento, en una caja sin conexión
stock-note-merged = { $from } unido a { $into }
merge-needs-other = Elige otro producto a la venta con el que unirlo.

clash-barcode = { $kept } y { $other } recibieron el mismo código de barras { $barcode }. Al escanear sale el primero.
clash-sku = Dos productos recibieron el SKU { $sku }. «{ $product }» tiene ahora { $now }.
clash-key = La venta { $number } de { $computer } se envió con la misma clave de idempotencia que otra. Las dos valen: comprueba si es una venta hecha dos veces.
clash-edit-late = { $computer } añadió o cambió esto mientras estaba sin conexión, y ya vale: { $what }.
clash-edit-overruled = { $computer } cambió esto mientras estaba sin conexión, pero vale el cambio del nuevo ordenador principal: { $what }.
clash-set-aside = Un registro de { $computer } ({ $kind }) se conserva pero no ha cambiado nada, porque este ordenador ya tenía otro en su lugar.
clash-unknown = { $computer } registra cosas que solo un Sello más reciente puede leer. Se conservan. Actualiza Sello en este ordenador.
overdraft-account = La cuenta de { $customer } supera su límite en { $amount }.
overdraft-card = De la tarjeta regalo { $card } se gastó { $amount } más de lo que tenía.
overdraft-refund = De la venta { $number } se devolvió más de lo vendido.

computer-unknown = Ese ordenador no conoce a este.
computer-not-listening = No acepta conexiones de otros ordenadores.
computer-answer-unreadable = Lo que ha enviado el otro ordenador no se puede leer.
records-broken = Los registros de { $computer } no continúan su diario, así que se rechazan.
records-out-of-series = { $computer } numeró un documento en la serie { $series }, que no es suya, así que sus registros se rechazan.
update-other-computer = Actualiza Sello en { $computer }. Su versión, { $release }, es demasiado antigua para funcionar con esta.
update-this-computer = Actualiza Sello en este ordenador. { $computer } tiene la versión { $release }, que ya no funciona con él.
retire-this-computer = El ordenador principal no puede retirarse a sí mismo. Haz primero que otra caja sea el principal.
retire-still-on = { $computer } sigue respondiendo. Apágalo para siempre primero.
go-live-at-home = El paso a producción se hace en el ordenador principal de la tienda. Esta caja lo sigue por sí sola.
go-live-computer-away = No hay conexión con { $computer }, que seguiría en pruebas. Enciéndelo o retíralo.
series-blocks-used-up = A la tienda no le quedan series que dar a otro ordenador.
series-of-another-computer = Esa serie no es de este ordenador.

join-needs-empty-folder = Este ordenador ya tiene una tienda, y una caja independiente empieza vacía. Elige «Empezar de cero» en Ajustes → Este equipo, o usa otra carpeta de datos.
join-unfinished = Este ordenador empezó a unirse a una tienda y no ha terminado. Únelo de nuevo a la misma tienda o elimina la carpeta de datos para empezar de cero.
join-not-home = Ese no es el ordenador principal de la tienda. Pide un código en { $computer } y usa su dirección.
join-other-release = Este ordenador tiene Sello { $own } y el principal de la tienda tiene { $home }. Actualiza el más antiguo.
join-home-too-old = Nada en esa dirección acepta cajas autónomas. Comprueba la dirección y actualiza Sello allí.
join-id-taken = Este ordenador ha sacado un id que ya existe. Únelo de nuevo con el mismo código.
join-till-being-paid = { $till } tiene una cesta pagada en parte. Termina esa venta primero.
too-many-computers = Una tienda puede tener como máximo { $most } ordenadores.
window-not-paired = Esta ventana no está vinculada a un servidor.
set-aside-live = { $shop } está en producción en este ordenador. Usa otro, o retira antes este.
missing-may-come-back = Los demás ordenadores de la tienda devuelven lo que tengan de esto. Míralo en Ventas cuando estén conectados.
clash-product = «{ $name }» a { $price }
join-code-wrong = Ese código es incorrecto, se ha usado o ha caducado, o se generó en un ordenador que no es el de esta dirección.
