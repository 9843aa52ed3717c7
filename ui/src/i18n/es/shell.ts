import type { shell as english } from '../en/shell';
import { pair } from '../words';

export const shell: typeof english = {
  common: {
    close: 'Cerrar',
    done: 'Hecho',
    enterKey: 'Intro',
    erase: 'Borrar',
    loading: 'Cargando…',
    name: 'Nombre',
    next: 'Siguiente',
    noConnection: 'No hay conexión con Sello. Comprueba la red; no se pierde nada de lo ya registrado.',
    ok: 'Aceptar',
    previous: 'Anterior',
    range: (first, last, total) => `${first}–${last} de ${total}`,
    remove: 'Quitar',
    save: 'Guardar',
    saved: 'Guardado.',
    shownOnce: 'Haz una copia ahora. No se volverá a mostrar.',
    tryAgain: 'Reintentar',
  },
  nav: {
    label: 'Pantallas',
    sell: 'Vender',
    sales: 'Ventas',
    queue: 'Cola',
    settings: 'Ajustes',
    practice: 'Práctica',
    shift: 'Turno',
    keys: 'Atajos',
    lock: 'Bloquear',
  },
  entrance: {
    welcome: 'Te damos la bienvenida a Sello',
    demoOffer:
      'Empieza con una tienda de demostración: cuarenta productos y una Hacienda de práctica que funciona en este equipo. Sus tiques van marcados como prueba y nada sale de este ordenador.',
    openDemo: 'Abrir la tienda de demostración',
    signIn: 'Entrar',
    signInHelp: 'Un encargado crea un enlace de acceso en Ajustes → Cajas o con el comando «sello sign-in».',
    secret: 'Enlace de acceso o clave de API',
  },
  strip: {
    sandbox: 'PRUEBAS',
    link: {
      checking: 'Consultando a Hacienda',
      up: 'Hacienda en línea',
      down: 'Hacienda no responde',
      credentials_refused: 'Credenciales rechazadas',
    },
    queue: (depth, limit) => `Cola ${depth} / ${limit}`,
    waiting: (jobs) => ` · ${jobs} en espera`,
    about: (time) => `aprox. ${time}`,
  },
  alerts: {
    label: 'Avisos',
    queuePaused: 'La cola está en pausa.',
    queue: {
      nearly: 'La cola de ventas sin sello está casi en su límite. Avisa a un encargado.',
      full: 'La cola de ventas sin sello ha llegado a su límite. Las ventas que no reciban sello pueden bloquearse. Avisa a un encargado.',
    },
    drift: (gap, fast) =>
      `El reloj de este ordenador va ${gap} ${fast ? 'adelantado' : 'atrasado'} respecto al de Hacienda. Los tiques usan la hora de Hacienda.`,
    recovered: 'La caja se detuvo en mitad de una venta. Esa venta sigue en pie: no la vuelvas a cobrar.',
    showSale: 'Ver la venta',
    halfPrinted: (why) => `Puede que un tique se haya impreso a medias: ${why}.`,
    printCopy: 'Imprimir una copia',
    cameOut: 'No hace falta',
  },
  practice: {
    title: 'Práctica',
    intro: 'Elige cómo se comporta la Hacienda de demostración y haz una venta.',
    drills: {
      healthy: pair('Normal', 'Todas las ventas se sellan al momento.'),
      down: pair('Hacienda caída', 'Se rechazan las conexiones, como en una caída del servicio.'),
      slow: pair('Lenta', 'Cada respuesta tarda cuatro segundos.'),
      rejects: pair('Rechaza', 'Todas las ventas se rechazan con un motivo.'),
      losesReplies: pair('Pierde respuestas', 'Hace el trabajo, pero la mayoría de las respuestas no llega.'),
    },
  },
};
