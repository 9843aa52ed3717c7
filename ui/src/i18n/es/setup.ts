import type { setup as english } from '../en/setup';
import { pair } from '../words';

export const setup: typeof english = {
  setup: {
    title: 'Configura tu tienda',
    progress: 'Pasos',
    stepOf: (step, steps) => `Paso ${step} de ${steps}`,
    back: 'Atrás',
    next: 'Continuar',
    skip: 'Omitir por ahora',
    finish: 'Empezar a vender',
    withoutFile: 'Empezar sin este archivo',
    steps: {
      language: pair('Idioma', 'Para las pantallas y los tiques. Podrás cambiarlo más adelante.'),
      shop: pair('Tu tienda', 'Sus datos figuran en todos los tiques.'),
      regime: pair(
        'Hacienda',
        'Lo que Hacienda necesita saber. Tu gestoría tiene casi todo, y puedes terminarlo después en Ajustes.',
      ),
      policy: pair('Si algo falla', 'Qué hace la caja cuando Hacienda no responde o rechaza una venta.'),
      manager: pair('Encargado', 'El PIN del encargado desbloquea la caja y aprueba devoluciones y cambios.'),
      printer: pair('Impresora', 'Sin ella, los tiques se ven en pantalla y se guardan en PDF.'),
      products: pair('Productos', 'Trae la lista de tu caja anterior o añade los productos al escanearlos.'),
    },
    code: 'Código de configuración',
    codeHint: 'El comando «sello serve» lo mostró al arrancar.',
    regime: 'Régimen fiscal (no se puede cambiar después)',
    environment: 'Entorno',
    environments: {
      sandbox: pair('Práctica', 'Los tiques van marcados como prueba y no tienen valor fiscal.'),
      production: pair('Producción', 'Cada venta es un documento fiscal real, desde la primera.'),
    },
    create: 'Crear la tienda',
    onlyChoice: 'La ley no permite otra opción.',
    pinAgain: 'Repite el PIN',
    pinsDiffer: 'Los dos PIN no coinciden.',
    hasManager: (name) => `${name} está al cargo. Puedes añadir más personas en Ajustes → Personal.`,
  },
  welcome: {
    setUp: pair('Configurar mi tienda', 'Unos diez minutos, del nombre de la tienda a la primera venta.'),
    demo: pair(
      'Abrir la tienda de demostración',
      'Cuarenta productos y una Hacienda de práctica. Nada sale de este equipo.',
    ),
    join: pair(
      'Unirse al servidor de una tienda',
      'Convierte este equipo en otra caja de una tienda que ya usa Sello.',
    ),
    restore: pair('Restaurar una copia', 'Continúa a partir de una copia de seguridad.'),
  },
  live: {
    isLive: 'Esta tienda está en producción. Sus ventas son documentos fiscales reales.',
    obstacles: 'Antes de pasar a producción',
    ready: 'No hay ningún impedimento.',
    what: 'Qué cambia en producción',
    consequences: {
      real: 'Cada venta pasa a ser un documento fiscal real. No se puede volver a la práctica.',
      series:
        'La numeración empieza de nuevo. Las ventas de práctica quedan fuera de los informes y se reponen sus existencias.',
      keys: 'Las claves de API dejan de funcionar y hay que vincular de nuevo las demás cajas.',
    },
    typeName: (name) => `Escribe el nombre de la tienda, ${name}, para confirmar`,
    confirm: 'Pasar a producción definitivamente',
  },
  computer: {
    shops: 'Tiendas de este equipo',
    current: 'Abierta ahora',
    open: 'Cambiar a esta',
    add: 'Añadir una tienda',
    address: 'Dirección del servidor',
    joinHint:
      'En el equipo principal de la tienda, un encargado ve la dirección y genera un código en Ajustes → Cajas.',
    join: 'Vincular esta caja',
    joined: (url) => `Este equipo es una caja de la tienda en ${url}.`,
    revoked: 'Esta caja ya no está vinculada',
    leave: 'Dejar el servidor',
    leaveQuestion:
      'Este equipo deja de ser una caja de esa tienda. Sus ventas quedan en el servidor y para volver hace falta un código nuevo.',
  },
  pairing: {
    code: 'Código de vinculación',
    make: 'Vincular un dispositivo',
    title: (till) => `Vincular un dispositivo a ${till}`,
    hint: 'Sirve una vez, durante una hora. Mientras la tienda no tenga personal, ese dispositivo puede hacer de todo.',
    typeAt: (url) =>
      `En la aplicación Sello elige «Unirse al servidor de una tienda», indica la dirección ${url} y escribe el código.`,
    link: 'O abre este enlace en su navegador',
    needsNetwork: 'Activa el acceso por red para vincular otro dispositivo.',
    devices: 'Dispositivos vinculados',
    since: (at) => `Vinculado el ${at}`,
    none: 'No hay dispositivos vinculados.',
    revokeQuestion: (till) =>
      `El dispositivo vinculado a «${till}» deja de vender al instante. Sus ventas se conservan.`,
    thisOne: 'Este dispositivo',
    thisDevice:
      'Es el dispositivo que estás usando. Se desconecta al momento y necesitará un nuevo código de emparejamiento, de otra caja o de la línea de comandos.',
  },
  lost: {
    server: 'Esta caja ha perdido el servidor de la tienda y no puede vender. Sigue intentándolo sola.',
    inDoubt: 'Un cobro se quedó sin respuesta. No lo repitas: la caja está averiguando qué pasó.',
    sold: 'Ha vuelto la conexión. El cobro quedó registrado.',
    notSold: 'Ha vuelto la conexión. No se vendió nada: registra el cobro de nuevo o devuelve el dinero.',
    findingOut: 'La última acción se quedó sin respuesta. No la repitas: la caja está averiguando qué pasó.',
    fates: {
      recorded: 'La acción que se quedó sin respuesta quedó registrada. No la repitas.',
      unrecorded: 'La acción que se quedó sin respuesta no contó, y no se registró nada. Hazla de nuevo.',
      untold: 'No se sabe si la acción que se quedó sin respuesta quedó registrada. Compruébalo antes de repetirla.',
    },
    secret:
      'Se ha creado, pero su secreto se perdió por el camino y no se puede volver a mostrar. Quítalo si está en la lista y crea otro.',
    settleFirst: 'El último pago no está resuelto, así que no se añadió nada. Resuélvelo primero.',
  },
  backups: {
    plan: 'Copias automáticas',
    everyHours: 'Horas entre copias',
    keep: 'Copias que se conservan',
    folder: 'Carpeta',
    folderHint:
      'En el equipo que guarda la tienda, mejor en otro disco. En blanco, es «backups» en la carpeta de datos.',
    list: 'Copias hechas',
    now: 'Hacer una copia ahora',
    made: 'Copia hecha.',
    none: 'Aún no hay copias.',
    restore: 'Restaurar',
    file: 'Archivo de la copia, con su ruta completa',
    restoreHint:
      'Faltarán las ventas posteriores a la copia y la numeración pasa a una serie nueva. Los registros sustituidos se guardan en la carpeta de datos.',
    restart: (at) => `La copia del ${at} está en buen estado. Cierra Sello y vuelve a abrirlo para restaurarla.`,
    byCommand: 'Para restaurar una, detén Sello en el servidor y ejecuta allí este comando:',
    command: 'sello restore ARCHIVO',
  },
};
