## Catalogue and stock

catalogue-title = Catálogo
catalogue-tab-products = Productos
catalogue-tab-categories = Categorías
catalogue-tab-favourites = Favoritos
catalogue-tab-extras = Extras
catalogue-tab-offers = Ofertas
catalogue-tab-rates = Impuestos
catalogue-products =
    { $count ->
        [one] { $count } producto
       *[other] { NUMBER($count, useGrouping: "auto") } productos
    }
catalogue-add = Nuevo producto
catalogue-import-file = Importar archivo
catalogue-export = Exportar
catalogue-export-hint = Todos los productos, también los archivados. Edita el archivo en una hoja de cálculo y vuelve a importarlo.
catalogue-format-xlsx = Libro de Excel (.xlsx)
catalogue-format-csv = Archivo CSV
catalogue-file-name = catalogo
catalogue-find = Nombre, referencia o código
catalogue-all-categories = Todas las categorías
catalogue-no-category = Sin categoría
catalogue-low-stock = Quedan pocos
catalogue-archived = Archivados
catalogue-product = Producto
catalogue-tax = Impuesto
catalogue-stock = Existencias
catalogue-open = Precio libre
catalogue-low = Pocos
catalogue-untracked = Sin control
catalogue-no-profile = Sin perfil fiscal
catalogue-empty-no_products = Aún no hay productos
catalogue-empty-no_products-hint = Da uno de alta o importa la lista de tu caja anterior.
catalogue-empty-no_match = Ningún producto coincide
catalogue-empty-no_match-hint = Prueba con menos palabras o con otra categoría.
catalogue-empty-none_low = No se está acabando nada
catalogue-empty-none_low-hint = Un producto aparece aquí cuando llega a sus existencias mínimas.
catalogue-empty-none_archived = No hay nada archivado
catalogue-empty-none_archived-hint = Un producto archivado sale de la caja y conserva su historial.
catalogue-narrow = La lista termina aquí. Busca o elige una categoría para ver el resto.
catalogue-found = Productos encontrados
catalogue-found-taken = Ya está añadido
catalogue-edit-title = Editar producto
catalogue-edit-sku = Referencia
catalogue-edit-sku-hint = Siguiente número libre
catalogue-edit-price = Precio con impuestos
catalogue-edit-open-price = Teclear el precio en caja
catalogue-edit-profile = Perfil fiscal
catalogue-edit-barcodes = Códigos de barras
catalogue-edit-barcode-hint = Escanea o teclea uno
catalogue-edit-add-barcode = Añadir código
catalogue-edit-remove-barcode = Quitar el código de barras { $code }
catalogue-edit-units = Unidades por lectura
catalogue-edit-pack-needs-code = Escanea o escribe el código de barras del paquete de { $units }.
catalogue-edit-pack = { $code } · paquete de { $units }
catalogue-edit-tracks-stock = Controlar las existencias
catalogue-edit-low-level = Existencias mínimas
catalogue-edit-contents = Contenido, para la etiqueta
catalogue-edit-archive = Archivado: no se vende
catalogue-edit-saved = Producto guardado: { $name }.
catalogue-picture-remove = Quitar la imagen
catalogue-picture-too-large = La imagen puede ocupar 12 MB como máximo.
catalogue-picture-unreadable = Eso no es una imagen PNG o JPEG.
stock-title = Existencias de { $name }
stock-now = Existencias actuales
stock-what-happened = Qué ha pasado
stock-kind-receipt = Entrada
stock-kind-count = Recuento
stock-kind-adjustment = Ajuste
stock-kind-loss = Merma
stock-kind-sale = Venta
stock-kind-refund = Devolución
stock-kind-reversal = Anulación
stock-quantity-loss = Cantidad perdida
stock-reason = Motivo
stock-reason-damaged = Rotura
stock-reason-expired = Caducidad
stock-reason-theft = Hurto
stock-reason-own_use = Consumo propio
stock-reason-unexplained = Sin explicación
stock-after = Saldo { $stock }
stock-quantity-receipt = Cantidad recibida
stock-quantity-count = Cantidad contada
stock-quantity-adjustment = Diferencia (−2 resta dos)
stock-note = Nota (opcional)
stock-record = Registrar
stock-history = Historial
stock-none = Sus existencias aún no se han movido.
catalogue-groups-no-categories = Aún no hay categorías
catalogue-groups-no-categories-hint = Ponle una categoría a un producto y aparecerá aquí.
catalogue-groups-no-rates = Aún no hay tipos de impuesto
catalogue-groups-no-rates-hint = Aquí aparecen los tipos que llevan tus productos.
catalogue-groups-rename = Renombrar o unir
catalogue-groups-new-name = Nuevo nombre
catalogue-groups-rename-hint = Ponle el nombre de otra categoría para unir las dos.
catalogue-groups-merges = Sus productos pasarán a { $name }. Después no se podrán separar.
catalogue-groups-set-profile = Asignar perfil fiscal
catalogue-groups-change-rate = Cambiar el tipo
catalogue-groups-new-rate = Nuevo tipo (%)
catalogue-groups-rate-hint = Los precios no cambian; cambia la parte que es impuesto. Las ventas ya hechas conservan su tipo.
catalogue-groups-apply =
    { $count ->
        [one] Cambiar { $count } producto
       *[other] Cambiar { NUMBER($count, useGrouping: "auto") } productos
    }
catalogue-groups-changed =
    { $count ->
        [one] { $count } producto cambiado.
       *[other] { NUMBER($count, useGrouping: "auto") } productos cambiados.
    }

## Importing products

import-title = Importar productos
import-back = Volver al catálogo
import-choose = Elige un archivo CSV o Excel
import-choose-hint = Una exportación de Square, Shopify, Loyverse, PrestaShop, WooCommerce u otro TPV, o tu propia lista. Hasta 32 MB.
import-another = Elegir otro archivo
import-too-large = Este archivo pesa más de 32 MB. Divídelo e importa cada parte.
import-unreadable = No se ha podido abrir este archivo. Elígelo de nuevo.
import-reading = Revisando el archivo…
import-columns = Columnas
import-columns-hint = Comprueba qué contiene cada columna.
import-unnamed = Columna { $place }
import-others =
    { $count ->
        [one] { $count } columna más
       *[other] { NUMBER($count, useGrouping: "auto") } columnas más
    }
import-role-ignored = Ignorada
import-role-name = Nombre
import-role-variant = Variante (talla, color)
import-role-group = Grupo de variantes
import-role-sku = Referencia
import-role-barcode = Código de barras
import-role-price = Precio
import-role-tax_percent = Tipo de impuesto
import-role-tax_flag = Lleva el impuesto del título
import-role-taxable = Sujeto a impuesto
import-role-tax_profile = Perfil fiscal
import-role-category = Categoría
import-role-stock = Existencias
import-role-tracks_stock = Controla existencias
import-role-low_stock = Existencias mínimas
import-role-by_weight = Se vende al peso
import-role-unit = Unidad
import-role-archived = Archivado
import-role-for_sale = A la venta
import-role-ncm = NCM
import-role-cest = CEST
import-role-origin = Origen
import-role-no_gtin = Sin GTIN
import-role-net_price = Precio sin impuestos
import-role-cost = Coste
import-role-supplier = Proveedor
import-role-supplier_code = Código del proveedor
import-role-full_stock = Existencias máximas
import-role-contents = Contenido (500 g)
import-role-packs = Códigos de packs
import-role-pack_units = Unidades por pack
import-role-option_value = Variante, ya en el nombre
import-role-option_name = Nombre de la opción (Talla)
import-role-options = Opciones (Talla: M)
import-role-parent = Variante de
import-role-row_id = Id de la fila
import-role-kind = Tipo de fila
import-role-part = Componente de un lote
import-role-fingerprint = Huella de Sello
import-which-price = ¿Qué columna es el precio de venta?
import-which-stock = ¿Qué columna son las existencias de esta tienda?
import-which-none = Ninguna de estas
import-answer-first = Responde primero a la pregunta sobre las columnas.
import-more-barcodes = Otros códigos de barras
import-tax-question = ¿Los precios del archivo incluyen impuestos?
import-tax-answer-included = Sí, los incluyen
import-tax-answer-included-hint = Son lo que paga el cliente.
import-tax-answer-excluded = No, son sin impuestos
import-tax-answer-excluded-hint = Sello suma el impuesto de cada producto.
import-default-rate = Impuesto para las filas sin él (%)
import-needs-rate = Esta fila no tiene impuesto. Rellena el impuesto para las filas sin él.
import-keep-stock = Conservar las existencias de los productos que ya tengo
import-changes = Qué va a cambiar
import-tally-added = Nuevos
import-tally-changed = Cambiados
import-tally-unchanged = Sin cambios
import-renames = Algunos productos que ya tienes cambiarían de nombre, porque una fila tiene su referencia o su código de barras. Si son artículos distintos, ignora esa columna.
import-is-new = Nuevo
import-nothing = El catálogo ya coincide con este archivo.
import-more = Y { NUMBER($count, useGrouping: "auto") } más.
import-problems =
    { $count ->
        [one] { $count } problema por corregir
       *[other] { NUMBER($count, useGrouping: "auto") } problemas por corregir
    }
import-problems-hint = Corrígelos aquí, u omite esas filas y recupéralas en un archivo.
import-row = Fila { $row }
import-ignore = Ignorar esta columna
import-mend = Fila { $row }, { $column }
import-rate-of = Tipo de la fila { $row } (%)
import-rate-of-all = Un tipo para estas { NUMBER($count, useGrouping: "auto") } filas (%)
import-mended =
    { $count ->
        [one] Se ha hecho una corrección aquí.
       *[other] Se han hecho { NUMBER($count, useGrouping: "auto") } correcciones aquí.
    }
import-undo-mends = Deshacer
import-skip =
    { $count ->
        [one] Omitir la fila con problemas
       *[other] Omitir las { NUMBER($count, useGrouping: "auto") } filas con problemas
    }
import-skipped =
    { $count ->
        [one] Se omite una fila
       *[other] Se omiten { NUMBER($count, useGrouping: "auto") } filas
    }
import-regrouped = Productos reagrupados como variantes: { NUMBER($count, useGrouping: "auto") }.
import-left-out =
    { $count ->
        [one] Se ha omitido una fila. Guárdala, corrígela e importa ese archivo.
       *[other] Se han omitido { NUMBER($count, useGrouping: "auto") } filas. Guárdalas, corrígelas e importa ese archivo.
    }
import-save-skipped = Guardar las filas omitidas
import-skipped-file-name = filas-omitidas
import-all-or-nothing = Entra todo lo que se muestra, o nada.
import-blocked = No se importa nada mientras haya un problema.
import-action = Importar
import-under-way = Importando…
import-finished = Los productos se han importado

## Variants

variants-title = Variantes
variants-open = Tallas y colores…
variants-count =
    { $count ->
        [one] { $count } variante
       *[other] { $count } variantes
    }
variants-none = Aún no hay variantes
variants-none-hint = Indica sus tallas, colores o sabores. Cada combinación tiene su código de barras, precio y existencias, tras un solo botón en la caja.
variants-add = Añadir variantes
variants-of = Variantes de { $name }
variants-options-hint = Hasta tres opciones, con un valor por línea. Cada combinación será una variante.
variants-more-hint = Añade valores, uno por línea. Solo se crean las combinaciones que faltan. Para retirar una variante, archívala.
variants-option = Opción { $place }
variants-values = Valores de la opción { $place }
variants-example-size = Por ejemplo, Talla
variants-example-colour = Por ejemplo, Color
variants-example-other = Por ejemplo, Tejido
variants-new =
    { $count ->
        [one] { $count } variante nueva
       *[other] { $count } variantes nuevas
    }
variants-too-many = Salen { $count } variantes, y un producto puede tener { $most }.
variants-make = Crear las variantes
variants-barcode-of = Código de barras de { $name }
variants-price-of = Precio de { $name }
variants-grid-hint = Intro o un escaneo baja una fila. Las existencias tecleadas aquí cuentan como recuento.
variants-unsaved =
    { $count ->
        [one] { $count } variante sin guardar.
       *[other] { $count } variantes sin guardar.
    }
variants-stopped = El guardado se detuvo en { $name }. { $why }
variants-stray-scan = Toca el campo del código de barras de una variante y vuelve a escanear.
variants-parent-stock = Sus existencias de { $stock } no se reparten. Cada variante empieza en cero y la cuentas a continuación.

## The order of categories and favourites

order-first = Mover al principio
order-earlier = Mover antes
order-later = Mover después
order-last = Mover al final
order-categories = Orden y colores
order-categories-intro = La caja las muestra en este orden.
order-categories-hint = Elige una categoría y muévela con los botones de flecha, o dale un color.
order-colour-of = Color de { $name }
colour-red = Rojo
colour-orange = Naranja
colour-yellow = Amarillo
colour-lime = Lima
colour-green = Verde
colour-teal = Turquesa
colour-blue = Azul
colour-indigo = Añil
colour-purple = Morado
colour-pink = Rosa
colour-brown = Marrón
colour-grey = Gris
favourites-add = Añadir a favoritos
favourites-arranged = La primera página de la caja. Elige uno para moverlo o quitarlo; cada cambio se aplica al momento.
favourites-best-sellers = Los más vendidos de los últimos 30 días. Mueve, quita o añade uno y la página se quedará como la dejes.
favourites-none = Aún no hay favoritos
favourites-none-hint = Añade lo que más vendes. Hasta entonces, los más vendidos llenan esta página.
favourites-reset = Usar los más vendidos
favourites-reset-question = Se olvida tu orden y la página pasa a seguir las ventas.
favourites-full = En la página caben { $most } favoritos. Quita uno antes.
