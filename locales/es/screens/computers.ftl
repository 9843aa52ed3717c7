strip-on-its-own = Por su cuenta
alone-title = Esta caja va por su cuenta
alone-goes-on = No hay conexión con { $computer }. Sigue vendiendo: esta caja declara, imprime, devuelve sus propias ventas y cierra su turno como siempre, y se pone al día sola.
alone-waits = Esto tiene que esperar
alone-waits-balances = Pagar con tarjeta regalo o a cuenta
alone-waits-refunds = Devoluciones y cestas aparcadas de una caja sin conexión
alone-waits-edits = Importar, y cambiar precios, existencias, personal y ajustes. Se puede teclear un producto o cliente nuevo.
alone-allowance = Un encargado puede autorizar un pago o una devolución así, hasta el límite de la tienda.

settings-tab-computers = Ordenadores
settings-intro-computers = Cada uno tiene toda la tienda y sigue vendiendo solo. El principal lleva el catálogo, el personal, los ajustes y los saldos.
computers-home = Principal
computers-in-reach = Conectado
computers-out-of-reach = Sin conexión
computers-last-contact = Último contacto
computers-never = Ninguno aún
computers-unsent = Registros sin pasar
computers-queued = En su cola
computers-version = Versión
computers-retired = Retirados
computers-add-hint = Para añadir o sustituir un ordenador, genera un código de vinculación en el principal, en Ajustes → Cajas.
computers-kept-by = Se anula o corrige en { $computer }

retiring-action = Retirar
retiring-title = Retirar { $computer }
retiring-what = El principal se hace cargo de sus ventas, y consulta a Hacienda cada una pendiente antes de enviarla.
retiring-fate = ¿Qué ha pasado con { $computer }?
retiring-broken = Está averiado o apagado para siempre
retiring-broken-hint = Si vuelve a encenderse en la tienda, entrega sus últimas ventas y no vende más.
retiring-stolen = Se ha perdido o lo han robado
retiring-stolen-hint = Queda bloqueado: la tienda no le da ni le acepta nada.
retiring-warning = Comprueba que { $computer } está apagado de verdad. Si solo es un cable suelto, podría enviar la misma venta que el principal. No se puede deshacer.
retiring-credentials = Ese ordenador contiene las credenciales fiscales y de pago de la tienda. Cámbialas si su disco sale de tus manos.
retiring-lost-after = Lo que registró después del { $at } puede faltar aquí.
retiring-lost-unknown = No se sabe hasta cuándo llegaron sus registros, así que pueden faltar algunos aquí.
retiring-confirm = Retirar { $computer } para siempre
retiring-done = { $computer } se ha retirado.
retiring-since = Retirado el { $at }.
retiring-shut-out = Bloquear
retiring-is-shut-out = Bloqueado

promote-action = Hacer de este el principal
promote-what = Este ordenador llevará el catálogo, el personal, los ajustes y los saldos, y las demás cajas lo seguirán. Hazlo en un solo ordenador.
promote-returns = Volverá, o no lo sé
promote-returns-hint = Vuelve como una caja más. Las tarjetas regalo y las cuentas esperan hasta entonces, o hasta que lo retires.
promote-gone = Está apagado para siempre
promote-gone-hint = Se retira, y este ordenador se hace cargo de sus ventas y de los saldos.
promote-home-stays = { $computer } sigue como una caja más.
promote-confirm = Hacerlo principal
promote-done = Este ordenador es ahora el principal de la tienda.

whereabouts-action = Indicar su dirección
whereabouts-title = ¿Dónde está { $computer }?
whereabouts-hint = Los ordenadores se encuentran solos en la red de la tienda. Si está encendido y no aparece, mira su dirección en él, en Ajustes → Cajas.
whereabouts-confirm = Llamar a esa dirección
whereabouts-done = { $computer } ha respondido.

allowance-legend = Si no se puede comprobar una tarjeta regalo, una cuenta o la venta de otra caja
allowance-refuse = Rechazar
allowance-refuse-hint = Nada se gasta ni se devuelve dos veces. El cliente paga de otra forma o vuelve más tarde.
allowance-allow = Dejar que un encargado lo autorice
allowance-allow-hint = Hasta un importe. Lo que resulte gastado dos veces aparece aquí.
allowance-amount = Como máximo, por venta o devolución

clashes-title = Hecho sin saber uno del otro
clashes-seen = Marcar como visto
clashes-overdraft = Gastado dos veces
clashes-merge = Unirlos
clashes-merge-hint = El primero conserva su precio y recibe las existencias del segundo, que se archiva. Las ventas pasadas no cambian.

computer-join-shop = Unirse a la tienda
joining-way = Este ordenador será
joining-standing = Una caja independiente
joining-standing-hint = Guarda una copia de la tienda y sigue vendiendo si falla el ordenador principal o la red.
joining-screen = Solo una pantalla
joining-screen-hint = No guarda nada y se para cuando se para el ordenador principal.
joining-copying = Copiando la tienda. Años de ventas pueden tardar varios minutos.
standing-title = Hacer esta caja independiente
standing-hint = Conserva su nombre y empieza una numeración nueva. Cierra antes su turno, y después configura de nuevo su impresora y su datáfono.
standing-confirm = Hacerla independiente
afresh-title = Empezar de cero
afresh-hint = Para unirse a una tienda como caja independiente, este ordenador no puede tener otra.
afresh-question = Las tiendas de este ordenador se guardan en una carpeta dentro de su carpeta de datos. No se borra nada, y Sello se abre después en la pantalla de bienvenida.
afresh-restart = Cierra Sello y vuelve a abrirlo.
joining-as-screen = Ser una pantalla de la tienda de otro ordenador
computers-is-home = Este ordenador es el principal de la tienda.
computers-is-standing = Este ordenador es una caja independiente. El principal de la tienda es { $computer }.
computers-as-last-heard = Este ordenador ya no forma parte de la tienda. La lista está como en el último contacto.
retiring-baskets = Las cestas abiertas o aparcadas en él hay que marcarlas de nuevo.
alone-parked = Lo aparcado en { $computer } no aparece hasta que vuelva la conexión.

branch-stopped = Detenido
branch-what-to-do = Volvió a un día anterior y funcionó solo. Retíralo, guarda su carpeta de datos para el asesor y únelo de nuevo con una carpeta vacía.
branch-sales =
    { $count ->
        [one] { $count } venta o devolución hecha después de volver atrás
       *[other] { $count } ventas y devoluciones hechas después de volver atrás
    }
branch-sales-hint = Aquí no cuentan en informes, existencias ni saldos, y otras ventas pueden tener sus números. Nadie envía las que aún no tienen sello. Su pantalla Ventas muestra cuáles se sellaron, se bloquearon o se anularon.
branch-only-first = Aquí solo aparecen las primeras { $shown }.
branch-number = Número
branch-when = Cuándo
branch-total = Total
branch-retiring = El principal asume las ventas que hizo antes de volver atrás. Las posteriores no se cuentan ni se envían, así que guarda su carpeta de datos para el asesor.
