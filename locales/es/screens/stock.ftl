## The stock room

room-tab-deliveries = Entradas
room-tab-stocktakes = Inventarios
room-tab-reorder = Pedidos
room-tab-labels = Etiquetas
room-tab-suppliers = Proveedores
room-tab-value = Valor
room-back-deliveries = Volver a las entradas
room-back-stocktakes = Volver a los inventarios
room-stray-scan = Esa lectura no se ha registrado. Escanea dentro de una entrada, o en Contar, en un inventario.
room-entry = Escanea o escribe un producto
room-entry-hint = Escanea o escribe, y luego la cantidad
room-number-means = { $name }: { $quantity }, si no es un código
room-waiting =
    { $count ->
        [one] Una lectura espera la conexión.
       *[other] { NUMBER($count, useGrouping: "auto") } lecturas esperan la conexión.
    }
room-missed =
    { $count ->
        [one] Un artículo no se ha registrado.
       *[other] { NUMBER($count, useGrouping: "auto") } artículos no se han registrado.
    }
room-dismiss = Dejar fuera { $what }
room-create = Añadir al catálogo
room-discard = Descartar
room-remove = Quitar { $name }
room-removed = Quitado: { $name }
room-quantity = Cantidad
room-kilos = Kilogramos
room-unit-cost = Coste unitario
room-kilo-cost = Coste por kg
room-cost = Coste
room-at-cost = A precio de coste
room-uncosted =
    { $count ->
        [one] Un producto no tiene coste y queda fuera del valor.
       *[other] { NUMBER($count, useGrouping: "auto") } productos no tienen coste y quedan fuera del valor.
    }

## Deliveries

deliveries-hint = La mercancía que ha llegado, y lo que ha costado.
deliveries-none = Aún no hay entradas
deliveries-none-hint = Escanea la mercancía al desembalarla, o usa el archivo del proveedor.
delivery = Entrada
delivery-new = Nueva entrada
delivery-start = Empezar a escanear
delivery-read-file = Leer el archivo
delivery-choose-invoice = Elige el XML de una factura, o un archivo CSV o Excel
delivery-file-hint = Opcional. Necesita códigos y cantidades, y puede tener costes.
delivery-invoice-hint = Opcional. La factura ya trae su proveedor y su número.
delivery-reference = Número de albarán o factura (opcional)
delivery-paper = Proveedor y número
delivery-open = Sin recibir
delivery-open-hint = Se guarda sobre la marcha. Las existencias cambian al recibirla.
delivery-lines =
    { $count ->
        [one] { NUMBER($count, useGrouping: "auto") } línea
       *[other] { NUMBER($count, useGrouping: "auto") } líneas
    }
delivery-goods = Mercancía
delivery-nothing = Escanea el primer artículo
delivery-nothing-hint = El código de una caja suma todas sus unidades.
delivery-cost-so-far = Coste actual { $cost }
delivery-odd-cost = Coste inusual
delivery-invoice-total = Factura { $total }
delivery-discard-question = ¿Descartar esta entrada? Las existencias no han cambiado.
delivery-unsettled-lines =
    { $count ->
        [one] A una línea le falta el producto o las unidades.
       *[other] A { NUMBER($count, useGrouping: "auto") } líneas les falta el producto o las unidades.
    }
delivery-only-unsettled = Ver solo esas
delivery-confirm-units = Confirmar { $units } por { $unit }
delivery-confirm-whole = Cada { $unit } es una unidad
delivery-ask-product = ¿Qué producto es?
delivery-ask-units = ¿Cuántos en cada una?
delivery-rematch = Cambiar el producto o las unidades de { $name }
delivery-other-product = No es { $name }
delivery-pick-product = Elige el producto, o añádelo como nuevo.
delivery-units-each = Unidades de venta en cada { $unit }
delivery-kilos-each = Kilos en cada { $unit }
delivery-billed-unit = una
delivery-units-hint = Se recuerda para la próxima entrada de este proveedor.
delivery-new-product = Nuevo producto
delivery-add-products =
    { $count ->
        [one] Añadir un producto nuevo
       *[other] Añadir { NUMBER($count, useGrouping: "auto") } productos nuevos
    }
delivery-add-products-hint = Cada uno toma el nombre y los códigos de la línea del proveedor. Si ya vendes alguno, asocia antes su línea.
delivery-costs = Cuesta { $cost }.
delivery-markup = Recargo (%)
delivery-markup-hint = Se suma al coste, antes de impuestos.
delivery-receive = Recibir
delivery-receive-hint = Suben las existencias y se recalcula el coste medio. Después, la entrada no se puede cambiar.
delivery-settle-first =
    { $count ->
        [one] A una línea aún le falta el producto o las unidades. Resuélvela o quítala.
       *[other] A { NUMBER($count, useGrouping: "auto") } líneas aún les falta el producto o las unidades. Resuélvelas o quítalas.
    }
delivery-uncosted =
    { $count ->
        [one] Una línea no tiene coste. Su producto conserva el que tiene.
       *[other] { NUMBER($count, useGrouping: "auto") } líneas no tienen coste. Sus productos conservan el que tienen.
    }
delivery-add-to-stock = Sumar a las existencias
delivery-done = La mercancía ya está en las existencias.
delivery-received-by = Recibida · { $time } · { $name }
delivery-save-invoice = Guardar la factura
delivery-invoice-file-name = factura
prices-title = El margen ha bajado
prices-hint = Estos cuestan ahora más. El precio sugerido recupera el margen.
prices-margin = A { $price }, el margen ha pasado del { $before } al { $now }.
prices-set-to = Vender a { $price }
prices-other = Otro precio
prices-set-all = Aceptar todas las sugerencias
prices-set =
    { $count ->
        [one] Se ha cambiado un precio.
       *[other] Se han cambiado { NUMBER($count, useGrouping: "auto") } precios.
    }

## Stocktakes

stocktakes-hint = Cuenta en tantos dispositivos como quieras, mientras la tienda vende.
stocktakes-none = Aún no hay inventarios
stocktakes-none-hint = Cuenta toda la tienda, o una categoría cada vez.
stocktake-new = Nuevo inventario
stocktake-scope = Qué contar
stocktake-whole-shop = Toda la tienda
stocktake-name = Nombre (opcional)
stocktake-start = Empezar a contar
stocktake-status-open = En recuento
stocktake-status-applied = Aplicado
stocktake-status-discarded = Descartado
stocktake-counted-products =
    { $count ->
        [one] { NUMBER($count, useGrouping: "auto") } producto contado
       *[other] { NUMBER($count, useGrouping: "auto") } productos contados
    }
stocktake-discard-question = ¿Descartar este inventario? Las existencias quedan como están, y nadie podrá seguir contando.
stocktake-steps = Pasos
stocktake-step-count = Contar
stocktake-step-uncounted = Sin contar
stocktake-step-review = Revisar
stocktake-last = Último contado
stocktake-in-all = { $quantity } en total
stocktake-here = ¿Cuántos hay aquí?
stocktake-kilos-here = ¿Cuántos kilos hay aquí?
stocktake-counts = Recuentos
stocktake-find = Buscar entre lo contado
stocktake-nothing = No hay nada contado
stocktake-nothing-hint = Escanea cada artículo, o escanea uno y di cuántos hay.
stocktake-overtaken = Recontado en otro sitio
stocktake-recount = Todo lo que hay ahora, en todos los estantes
stocktake-recount-of = { $counted } contados. Recontar { $name }
stocktake-uncount = Quitar este recuento
stocktake-uncounted =
    { $count ->
        [one] Un producto con existencias registradas está sin contar. Queda como está.
       *[other] { NUMBER($count, useGrouping: "auto") } productos con existencias registradas están sin contar. Quedan como están.
    }
stocktake-see-uncounted = Ver cuáles
stocktake-zero = Contar como cero
stocktake-zero-question = ¿Contar como cero lo que nadie ha encontrado? Hazlo solo tras contar todos los estantes. Lo recibido desde que empezó el inventario queda por contar.
stocktake-all-counted = Todo está contado
stocktake-all-counted-hint = No falta ningún producto con existencias registradas.
stocktake-short = Faltas
stocktake-over = Sobras
stocktake-differences = Diferencias
stocktake-expected = Registrado
stocktake-counted = Contado
stocktake-difference = Diferencia
stocktake-reason-of = Por qué falta { $name }
stocktake-no-differences = Sin diferencias
stocktake-no-differences-hint = Lo contado coincide con las existencias registradas.
stocktake-apply = Aplicar
stocktake-apply-hint = Las existencias de cada producto cambian en su diferencia, así que se tiene en cuenta lo vendido tras el recuento. Después, el inventario se cierra.
stocktake-correct-stock = Corregir las existencias
stocktake-done = Las existencias están corregidas.
stocktake-file = Recuento desde archivo
stocktake-file-hint = Códigos y cantidades, o la lista de códigos de un lector.
stocktake-file-mode = Para los productos ya contados
stocktake-mode-replaces = Sustituir su recuento
stocktake-mode-replaces-hint = El archivo tiene todo lo que hay.
stocktake-mode-adds = Sumar a su recuento
stocktake-mode-adds-hint = El archivo es de otro estante o del almacén.
stocktake-file-age = Horas desde el recuento
stocktake-file-age-hint = Se tiene en cuenta lo vendido o recibido después.
stocktake-file-left-out =
    { $count ->
        [one] Se ha omitido una fila
       *[other] Se han omitido { NUMBER($count, useGrouping: "auto") } filas
    }

## Suppliers and orders

supplier = Proveedor
supplier-none = Sin proveedor
supplier-new = Nuevo proveedor
supplier-tax-id = NIF
supplier-phone = Teléfono
supplier-email = Correo electrónico
supplier-archived = Archivado
suppliers-hint = Cada producto toma el proveedor de su primera entrada.
suppliers-none = Aún no hay proveedores
suppliers-none-hint = Añade uno aquí, o importa un catálogo que los incluya.
reorder-hint = Productos en su nivel mínimo de existencias o por debajo.
reorder-sold = Vendido en 14 días
reorder-quantity = Pedir
reorder-none = Nada que pedir
reorder-none-hint = Da a los productos un nivel mínimo, y aparecerán aquí al alcanzarlo.
reorder-file-name = pedido

## Value

value-cost-hint = Al coste medio de cada producto
value-retail = A precio de venta
value-retail-hint = Con impuestos
value-products-hint = Con existencias
value-negative =
    { $count ->
        [one] Un producto tiene existencias negativas, que cuentan como cero.
       *[other] { NUMBER($count, useGrouping: "auto") } productos tienen existencias negativas, que cuentan como cero.
    }

## Labels

labels-which = Qué productos
labels-source-delivery = Esta entrada
labels-source-prices = Precios nuevos
labels-source-category = Una categoría
labels-source-products = Productos elegidos
labels-since = Añadidos o con precio nuevo desde
labels-add = Escanea o busca un producto
labels-most = Se pueden elegir { $count } como máximo. Imprime estos primero.
labels-kind = Tipo de etiqueta
labels-kind-shelf = De estantería
labels-kind-shelf-hint = Precio grande, con el precio por kilo o litro.
labels-kind-product = De producto
labels-kind-product-hint = Código de barras grande, para pegar en cada artículo.
labels-sheet = Hoja, para el PDF
labels-sheet-a4_21 = A4, 21 etiquetas de 63,5 × 38,1 mm
labels-sheet-a4_24 = A4, 24 etiquetas de 70 × 37 mm
labels-sheet-a4_65 = A4, 65 etiquetas de 38,1 × 21,2 mm
labels-sheet-letter_30 = Carta, 30 etiquetas de 66,7 × 25,4 mm
labels-sheet-single_50x30 = Impresora de etiquetas, 50 × 30 mm
labels-copies = Copias de cada una
labels-as-delivered = Tantas como llegaron
labels-used = Ya usadas en la hoja
labels-preview = Etiquetas que imprimir
labels-count =
    { $count ->
        [one] { NUMBER($count, useGrouping: "auto") } etiqueta
       *[other] { NUMBER($count, useGrouping: "auto") } etiquetas
    }
labels-print = Impresora de tiques
labels-queued =
    { $count ->
        [one] Una etiqueta va de camino a la impresora.
       *[other] { NUMBER($count, useGrouping: "auto") } etiquetas van de camino a la impresora.
    }
labels-nothing = No hay productos que etiquetar
labels-nothing-hint = Elige otro día, una categoría o algunos productos.
labels-file-name = etiquetas
