nav-shops = Tiendas
nav-transfers = Traspasos
office-welcome = Elija su contraseña
office-password = Contraseña
office-new-password = Contraseña nueva, de 10 caracteres o más
office-has-password = Ya tengo contraseña
office-forgot = ¿La ha olvidado? Un encargado de todas las tiendas puede darle un enlace nuevo.
office-sign-out = Salir
office-all-shops = Todas las tiendas
office-code-lasts = Sirve una vez, durante una semana.
office-find-sale = Número entero o código QR
office-taxpayer = Contribuyente
office-by-shop-title = Por tienda
office-stock-value = Existencias hoy, a coste
office-by-shop = Precios y existencias por tienda
office-in-the-shops = En las tiendas
office-prices = Precios
office-stock-by-shop = Existencias, de menos a más
office-no-stock = Ninguna tienda ha registrado existencias aún.
office-queue-hint = Cada tienda envía sus propios documentos. Lo que necesita a un encargado se resuelve en esa tienda.
office-queue-pending = En espera
office-queue-dead = Necesitan a un encargado
office-queue-completed = Resueltos
office-queue-last-day = Nuevos o intentados en las últimas 24 horas
office-queue-empty-hint = Hasta donde sabe la central, todo está enviado.
office-transfers-hint = Cada tienda envía y recibe mercancía en Almacén → Traspasos.
office-customers-hint = Se conocen en todas las tiendas, con un solo saldo. El cliente que añade una tienda sigue siendo solo suyo.
office-tab-people = Accesos
office-tab-staff = Personal de caja
office-tab-policy = Política
office-tab-keys = Claves de API
office-intro-people = Quién puede entrar en esta central, y para qué tiendas.
office-intro-staff = Pueden trabajar en las cajas de todas las tiendas. Cada tienda puede añadir también los suyos.
office-intro-policy = Qué hacen las cajas mientras una venta no está sellada. Una vez guardada aquí, rige en toda tienda cuya ley la permita.
office-intro-keys = Las claves permiten a otros programas leer toda la cadena y vigilar sus colas.

board-find = Nombre, grupo o NIF
board-health = Estado fiscal
board-severity-urgent = Actuar ya
board-severity-warning = Vigilar
board-severity-fine = En orden
board-severity-left = Fuera de la cadena
board-up-to-date = Todas las tiendas tienen la versión { $version } del catálogo y los ajustes de la cadena.
board-behind =
    { $count ->
        [one] { $count } tienda aún no tiene la versión { $version } del catálogo y los ajustes de la cadena.
       *[other] { $count } tiendas aún no tienen la versión { $version } del catálogo y los ajustes de la cadena.
    }
board-none = Aún no hay tiendas
board-none-hint = Añada una. La primera trae su catálogo, si la cadena no tiene.
board-no-match = Ninguna tienda coincide
board-no-match-hint = Pruebe con menos palabras u otro estado.
board-practising = en prácticas
board-queued = { $count } en cola
board-oldest = el más antiguo hace { $age }
board-due = Plazo: { $at }
board-queue-empty = Nada en cola
board-heard = Contacto hace { $age }
board-version = Versión { $version }
board-edit = Editar { $name }
board-invite = Añadir tienda
board-invite-hint = El encargado de la tienda escribe la dirección de esta central y un código en Ajustes → Central.
board-make-code = Crear código
board-command = Ejecute esto en el ordenador nuevo
board-rebuild = Reconstruir tienda perdida
board-rebuild-hint = Solo si se han perdido todos los ordenadores de { $name }. Uno nuevo recibe lo que la central tiene de ella, y los antiguos pierden el acceso.
board-group = Grupo
board-group-hint = Las tiendas de un grupo pueden compartir precios. Escriba un nombre nuevo para crear uno.
board-let-go = Sacar de la cadena
board-let-go-question = ¿Sacar { $name } de la cadena? Sigue por su cuenta con el catálogo que tiene. Su historial se queda aquí.

price-of-chain = Precio de la cadena
price-group = Grupo { $name }
price-from = desde el { $day }
price-for = Un precio para
price-choose = Elija
price-starts = Empieza el
price-set = Fijar el precio
price-is-set = Precio fijado.
price-remove-question = ¿Quitar el precio de { $price } para { $name }?

people-add = Añadir persona
people-role = Permisos
people-role-viewer = Lector
people-role-viewer-hint = Ve el estado, las ventas y las existencias de sus tiendas, sin costes.
people-role-manager = Encargado
people-role-manager-hint = También ve los costes y fija los precios de sus tiendas. Un encargado de todas las tiendas lo cambia todo.
people-all-shops = Todas las tiendas, también las nuevas
people-their-shops = Sus tiendas
people-shops =
    { $count ->
        [one] { $count } tienda
       *[other] { $count } tiendas
    }
people-invited = Aún sin contraseña
people-new-link = Enlace nuevo
people-link = Su enlace
people-link-hint = Hágaselo llegar: Sello no envía nada. Con él elige su contraseña.
people-remove-question = ¿Quitar a { $name }? Su sesión se cierra al momento.
office-first-staff = La primera persona es encargada. En cuanto se guarde, toda caja que aún no tenga PIN se bloquea y pide uno: avise antes a las tiendas.
office-no-staff = La cadena aún no tiene personal propio.
office-import-stock = Cada tienda lleva sus existencias, así que las de este archivo se ignoran.
office-one-shops-prices = Estos son los precios y las existencias de una tienda. Editar un producto lo cambia para toda la cadena.
