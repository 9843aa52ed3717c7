settings-tab-office = Central
settings-intro-office = Para tiendas de una cadena. La venta nunca espera a la central.
chain-enrol-hint = La central le da su dirección y un código para esta tienda. Nada cambia hasta que vea la vista previa.
chain-address = Dirección de la central
chain-code = Código
chain-preview = Ver qué cambiaría
chain-enrol-title = Unirse a { $name }
chain-enrol = Unirse a la cadena
chain-enrolled = La tienda se ha unido. Su historial va camino de la central.
chain-founds-catalogue = La cadena aún no tiene productos, así que los de esta tienda pasan a ser los suyos.
chain-matched =
    { $count ->
        [one] { $count } producto es también de la cadena y toma su nombre y su precio.
       *[other] { $count } productos son también de la cadena y toman sus nombres y precios.
    }
chain-added =
    { $count ->
        [one] Se añade { $count } producto de la cadena.
       *[other] Se añaden { $count } productos de la cadena.
    }
chain-own =
    { $count ->
        [one] { $count } producto sigue siendo solo de esta tienda.
       *[other] { $count } productos siguen siendo solo de esta tienda.
    }
chain-enrol-effects = La central recibe todos los registros de esta tienda. Desde entonces, sus productos, ofertas, personal, clientes y política solo se cambian allí.
chain-changed =
    { $count ->
        [one] Cambia { $count } producto
       *[other] Cambian { $count } productos
    }
chain-price-now = Ahora
chain-price-then = En la cadena
chain-clashes =
    { $count ->
        [one] { $count } SKU es de otro producto en la cadena
       *[other] { $count } SKU son de otros productos en la cadena
    }
chain-clash = { $sku } sigue siendo «{ $own }». El «{ $chains }» de la cadena entra como { $given }.
chain-and-more = Y { $count } más.
chain-unsent = Registros que le faltan a la central
chain-version = Versión de los datos de la cadena
chain-matching = Emparejando productos…
chain-leave = Dejar la cadena
chain-leave-question = ¿Dejar { $name }? La tienda conserva su catálogo y puede volver a cambiarlo, y la central conserva el historial. Las tarjetas regalo de otras tiendas dejan de valer aquí.
chain-leave-unheard = Dejarla sin avisar a la central
chain-managed = De la central
chain-managed-product = La central gestiona este producto. Sus existencias, su coste y su proveedor son de esta tienda.
chain-managed-policy = La central fija esta política.
chain-shop = Tienda
chain-choose-shop = Elija una tienda
chain-as-of = a { $at }
chain-stock-elsewhere = Existencias en otras tiendas
chain-stock-nowhere = Ninguna otra tienda tiene.

room-tab-transfers = Traspasos
transfer-hint = La mercancía sale de una tienda al enviarla y entra en la otra al recibirla.
transfer-none = Aún no hay traspasos
transfer-none-hint = Aquí aparece lo que las tiendas se envían.
transfer-send = Enviar mercancía
transfer-sent = Enviado. La mercancía ha salido de las existencias.
transfer-to = A
transfer-needs-goods = Escanee o busque lo que se envía.
transfer-line-in-stock = { $name } · { $stock } en existencias
transfer-take-off = Quitar { $name }
transfer-receive = Recibir
transfer-receive-title = Mercancía de { $name }
transfer-receive-hint = Indique lo que ha llegado de verdad.
transfer-line-sent = { $name } · enviado: { $sent }
transfer-taken-in = Recibido. La mercancía está en existencias.
transfer-on-its-way = En camino
transfer-received = Recibido
transfer-differs = Recibido con diferencia
transfer-return = Devolución de cliente
transfer-line-differs = { $name }: enviado { $sent }, recibido { $received }

elsewhere-action = Vendido en otra tienda
elsewhere-title = Devolver lo que vendió otra tienda
elsewhere-find = Buscar
elsewhere-none = Ninguna otra tienda tiene una venta con este número. Escríbalo entero, como en el tique.
elsewhere-hint = { $name } emite la devolución. El cliente recibe un vale para cualquier tienda de la cadena.
elsewhere-give-voucher = Dar un vale
elsewhere-all-refunded = No queda nada que devolver de esta venta.
chain-leave-unheard-warning = Pida a la central que también saque esta tienda, o las demás seguirán aceptando sus tarjetas regalo. Una tarjeta gastada en otra tienda puede mostrar aquí saldo de más.
chain-while-away = Mientras no se alcanza la central
transfer-is-final = Un traspaso no se puede anular. Si llega menos de lo indicado aquí, vuelva a contar el producto en esta tienda.
transfer-returned-at = Vendido en { $from }, devuelto en { $to }
chain-allowance-risk = Hasta un importe. El mismo saldo puede gastarse mientras tanto en otra tienda.
