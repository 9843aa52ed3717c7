## Reports

reports-title = Informes
reports-period = Periodo
reports-preset-today = Hoy
reports-preset-week = 7 días
reports-preset-thirty = 30 días
reports-preset-month = Este mes
reports-preset-last_month = Mes pasado
reports-preset-year = Este año
reports-preset-custom = Otro periodo
reports-from = Desde
reports-to = Hasta
reports-part-day = Día
reports-part-month = Mes
reports-part-year = Año
reports-practice = Ver las ventas de práctica
reports-practice-note = Estas son ventas de práctica. No entran en ningún informe real.
reports-save = Guardar { $format }
reports-file-name = informe
reports-practice-file-name = practicas
reports-basket = Tique medio
reports-basket-hint = Ingresos por venta
reports-before = Periodo anterior
reports-change = Frente al periodo anterior
reports-losses = Mermas, a precio de coste
reports-takings = Facturación
reports-takings-hint = Con impuestos, menos devoluciones
reports-tax = Impuestos
reports-tax-hint = Incluidos en la facturación
reports-count = Operaciones
reports-count-hint = Ventas y devoluciones
reports-best-day = Mejor día
reports-best-hour = Mejor hora
reports-none = No hay ventas en este periodo
reports-none-hint = Elige uno más largo o vuelve tras la primera venta.
reports-by-day = Facturación por día
reports-by-hour = Facturación por hora
reports-chart-hint = Toca una barra o usa las flechas.
reports-transactions =
    { $count ->
        [one] { $count } operación
       *[other] { NUMBER($count, useGrouping: "auto") } operaciones
    }
reports-products = Productos
reports-categories = Categorías
reports-cashiers = Cajeros
reports-tenders = Formas de pago
reports-offers = Descontado en ofertas
reports-sold = cant. { $quantity }
reports-show-more = Ver más
reports-tax-rates = Impuestos por tipo
reports-rate = Tipo
reports-with-tax = Facturación con impuestos
reports-total = Total
reports-fiscal-title = Salud fiscal
reports-fiscal-stamped = Selladas en caja
reports-fiscal-stamped-hint = Antes de irse el cliente
reports-fiscal-latency = Respuesta de Hacienda
reports-fiscal-latency-hint = De media
reports-fiscal-offline = Hacienda sin conexión
reports-fiscal-outage-count =
    { $count ->
        [one] { $count } caída
       *[other] { $count } caídas
    }
reports-fiscal-rejected = Rechazos
reports-fiscal-rejected-hint = Rechazadas por Hacienda
reports-fiscal-outcomes = Cómo salieron de caja las ventas
reports-fiscal-issued = Emitida
reports-fiscal-bands = Tiempo de respuesta
reports-fiscal-up-to = Hasta { $time }
reports-fiscal-outages = Caídas
reports-fiscal-no-outages = Ninguna caída en este periodo.
reports-fiscal-ongoing = Sigue en curso
reports-fiscal-reasons = Rechazos por motivo
reports-fiscal-no-rejections = No se ha rechazado nada en este periodo.
reports-fiscal-nothing = Nada en este periodo.
reports-archive-title = Para la gestoría
reports-archive-hint = Un archivo zip con los documentos fiscales del mes, su lista y los que aún están pendientes.
reports-archive-action = Guardar el mes
reports-archive-file-name = documentos
reports-rounding = Redondeo de efectivo

## Margin

margin = Margen
margin-hint = { $percent } de los ingresos sin impuestos
margin-percent = Margen %
margin-net = Ingresos sin impuestos
margin-cost = Coste de lo vendido
margin-cost-hint = El que tenía en cada venta
margin-uncosted = Los artículos sin coste ingresaron { $amount } sin impuestos. Todo eso cuenta como margen, y nada entra en el porcentaje.
margin-no-cost = Sin coste
margin-by = Margen por
margin-by-products = Producto
margin-by-categories = Categoría
margin-by-days = Día

## The accountant’s book

book-title = Libro de ventas
book-hint = Una fila por documento, con base y cuota por tipo, pagos y cliente, y los totales de cada día.
book-xlsx = Guardar para Excel, con todas las tablas
book-one-table = O una sola tabla
book-table-documents = Documentos
book-table-days_by_rate = Días por tipo de impuesto
book-table-days_by_tender = Días por forma de pago
book-table-days = Días, con margen
book-table-categories = Categorías, con margen
book-table-products = Productos, con margen
book-file-name = libro
