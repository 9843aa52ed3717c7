## Staff

staff-your-pin = Tu PIN
staff-ask-manager = Avisar a un encargado
staff-manager-pin = PIN del encargado
staff-approve = Autorizar
staff-managers-only = Solo para encargados
staff-managers-only-hint = Bloquea la caja y deja que entre un encargado.
staff-first-hint = La primera persona es un encargado. A partir de ahí, todas las cajas piden PIN.
staff-pin = PIN (de 4 a 12 dígitos)
staff-role = Puesto
staff-role-cashier = Cajero
staff-role-manager = Encargado
staff-remove-question = El PIN de { $name } deja de funcionar al momento. Su nombre se conserva en los registros.
staff-none = Nadie tiene PIN todavía, así que cualquiera puede hacer de todo en la caja.
staff-save = Añadir persona
staff-new-pin = Nuevo PIN (en blanco, se mantiene)

## Shift

shift-is-open = El turno está abierto
shift-is-closed = No hay ningún turno abierto
shift-opened = Abierto por { $by } el { $at }, con un fondo de caja de { $float }.
shift-open-hint = Cuenta el cajón antes de la primera venta. Si vendes sin hacerlo, se abre un turno sin fondo de caja.
shift-open = Abrir el turno
shift-float = Efectivo en el cajón
shift-cash-in = Entrada de efectivo
shift-cash-out = Retirada de efectivo
shift-amount = Importe
shift-x-report = Informe X
shift-close = Cerrar el turno
shift-close-hint = Haz el arqueo de todo el efectivo, fondo incluido. El informe Z mostrará cualquier descuadre y no se podrá modificar.
shift-counted = Efectivo contado
shift-report = Informe
shift-past = Informes Z
shift-z-name = Z { $number }, { $till }
shift-difference = descuadre de caja { $amount }
shift-show = Ver
shift-none = Todavía no se ha cerrado ningún turno.

## Keyboard shortcuts

shortcuts-title = Atajos
shortcut-times = Cantidad, antes de escanear
shortcut-choose = Elegir una línea o un resultado
shortcut-step = Uno más, uno menos
shortcut-remove = Quitar la línea
shortcut-basket-discount = Descuento en la cesta
shortcut-line-discount = Descuento en la línea
shortcut-quantity = Cantidad o peso; imprimir, si se pregunta
shortcut-park = Aparcar la cesta; con Mayús, ponerle nombre
shortcut-parked = Cestas aparcadas; parte en efectivo
shortcut-card = Tarjeta, al cobrar
shortcut-debit = Tarjeta de débito, al cobrar
shortcut-pix = PIX, al cobrar
shortcut-pay = Cobrar
shortcut-more = Más
shortcut-full-screen = Pantalla completa
shortcut-screens = Vender, Ventas, Turno, Cola, Catálogo, Informes, Ajustes
shortcut-lock = Bloquear o cambiar de persona
shortcut-close = Cerrar; siguiente venta
shortcut-help = Esta lista
