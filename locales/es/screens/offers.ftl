## What extras and offers are for

targets-category = todo lo de { $name }
targets-more = { $count } más
targets-add-category = Añadir una categoría entera
targets-add-product = Añadir un producto
targets-choose = Elige…
targets-remove = Quitar { $name }

## Extras

extras-intro = Opciones que acompañan a un producto, gratis o con precio.
extras-add = Nuevo grupo de extras
extras-edit = Editar grupo de extras
extras-none = Aún no hay extras
extras-none-hint = Como la leche de un café o los ingredientes de un bocadillo.
extras-rule-exactly = hay que elegir { $min }
extras-rule-optional = opcional, hasta { $max }
extras-rule-between = hay que elegir de { $min } a { $max }
extras-for = Para { $goods }.
extras-for-nothing = Ningún producto lo usa todavía.
extras-remove-question = La caja deja de ofrecer «{ $name }». Las ventas ya hechas no cambian.
extras-name-hint = Por ejemplo, Leche
extras-min = Elegir como mínimo
extras-max = Elegir como máximo
extras-limits-hint = Con un mínimo de 1, el cajero debe elegir. Con 0, se ofrecen al tocar el producto, y no al escanearlo.
extras-choices = Opciones y lo que suma cada una al precio
extras-choice = Opción { $place }
extras-price = Precio de la opción { $place }
extras-free = Gratis
extras-add-choice = Añadir una opción
extras-remove-choice = Quitar la opción { $place }
extras-targets = Se ofrece con

## Offers

offers-intro = Se aplican solas, sin PIN. Cada unidad entra en una oferta como mucho.
offers-add = Nueva oferta
offers-edit = Editar oferta
offers-none = Aún no hay ofertas
offers-none-hint = Como un 3×2, o el pan a mitad de precio a última hora.
offers-state-running = Activa ahora
offers-state-waiting = En espera
offers-state-ended = Terminada
offers-for-nothing = No se aplica a ningún producto.
offers-remove-question = «{ $name }» deja de aplicarse al momento. Las ventas ya hechas no cambian.
offers-name = Nombre en el tique
offers-kind = Tipo de oferta
offers-kind-multi_buy = Lleva más, paga menos
offers-kind-multi_buy-hint = Como un 3×2. Los productos se pueden mezclar y el más barato de cada grupo sale gratis.
offers-kind-bundle = Varios por un precio
offers-kind-bundle-hint = Como 3 por 5,00. Los productos se pueden mezclar.
offers-kind-percent = Porcentaje de descuento
offers-kind-percent-hint = Se descuenta de cada unidad.
offers-kind-price = Precio especial
offers-kind-price-hint = Por unidad o kilo, mientras dure la oferta. Después vuelve solo el precio habitual.
offers-buy = Se lleva
offers-pay = Paga
offers-quantity = Cuántos
offers-bundle-price = Precio del lote
offers-percent = Descuento (%)
offers-price = Precio de oferta
offers-targets = Se aplica a
offers-when = Cuándo
offers-has-hours = Solo a ciertas horas
offers-from_time = Desde las
offers-to_time = Hasta las
offers-first_day = Tiene fecha de inicio
offers-last_day = Tiene último día
offers-no-weekday = Marca al menos un día de la semana.
offers-unfinished = Rellena la oferta y a qué se aplica, y aquí verás el resumen.

## The parts of an offer's sentence, which commas join

offers-deal-multi_buy = Lleva { $buy } y paga { $pay } en { $goods }
offers-deal-bundle = { $quantity } por { $price } en { $goods }
offers-deal-percent = { $percent } de descuento en { $goods }
offers-deal-price = Precio de { $price } en { $goods }
offers-on-weekdays = cada { $days }
offers-off-weekdays = salvo { $days }
offers-between-hours = de { $from } a { $to }
offers-overnight = de { $from } a { $to } del día siguiente
offers-on-day = solo el { $first }
offers-between-days = del { $first } al { $last }
offers-from-day = a partir del { $first }
offers-until-day = hasta el { $last }
