import type { regime as english } from '../en/regime';
import { pair } from '../words';

export const regime: typeof english = {
  regime: {
    optional: (label) => `${label} (opcional)`,
    choose: 'Elige…',
    chooseFile: 'Elegir archivo',
    fileTooLarge: 'Ese archivo es demasiado grande para ser el correcto.',
    add: 'Añadir',
    edit: 'Editar',
    noRows: 'Aún no hay nada.',
    removeQuestion: (name) => `¿Quitar «${name}»? Las ventas ya hechas no cambian.`,
    complete: 'No falta nada.',
    test: 'Probar la conexión',
    testHint: 'Pregunta a Hacienda si está en línea y acepta tus credenciales. No se envía ninguna venta.',
    nextTest: (time) => `Hacienda permite la siguiente prueba a las ${time}.`,
    declaration: 'Declaración responsable',
    inUse: (products: string) => `Es el perfil fiscal de ${products}, que no se podrán vender hasta que tengan otro.`,
  },
  customer: {
    idType: 'Tipo de documento',
    taxId: 'NIF o número de IVA de la UE',
    number: 'Número del documento',
    country: 'País de expedición',
  },
  taxTable: {
    loaded: 'Tabla cargada.',
    edition: (version, until, rows) => `Versión ${version}, válida hasta el ${until}, con ${rows} códigos.`,
    unlisted: (count) => `Productos cuyo código no está en la tabla: ${count}. Revisa sus códigos con tu asesor.`,
  },
  notices: {
    more: (count) => `${count} más`,
    all: 'Avisos de la tienda',
    open: 'Resolver',
    dismiss: 'Lo he leído',
  },
  documents: {
    title: 'Documentos fiscales',
    purposes: {
      sale: 'Venta',
      named_sale: 'Venta a cliente identificado',
      refund: 'Devolución',
      later_invoice: 'Factura completa',
      invoice_reversal: 'Factura en negativo',
    },
    superseded: 'Sustituido',
    withdrawing: (number) => `${number} fue sustituido y se está retirando.`,
    invoicing: {
      action: 'Factura completa',
      title: (number) => `Factura completa de ${number}`,
      hint: 'Identifica al cliente y sustituye al tique. No se cobra nada.',
    },
    replacing: {
      action: 'Sustituir la factura',
      title: (number) => `Sustituir ${number}`,
      hint: 'Una factura en negativo deja esta sin efecto, y otra nueva identifica al cliente correcto. El tique queda como está y no se cobra nada.',
    },
    save: (number) => `Guardar ${number} en A4`,
    issue: 'Emitir la factura',
    invoiced: 'Factura emitida.',
    unchanged: 'La factura ya identifica a ese cliente, así que no se ha emitido nada.',
  },
  atOnce: {
    outcome: pair('Documento emitido.', 'Entrégalo. Sello envía su registro a Hacienda por sí solo.'),
    issuing: 'Emitiendo el tique…',
    unsent: (count) => `Registros sin enviar: ${count}`,
    depth: 'Registros sin enviar',
    emptyHint: 'Todos los registros han llegado a Hacienda.',
    attempts: (count) => `intentos hasta ahora: ${count}`,
    deadHint: 'Rechazados por Hacienda',
    afterOriginal: 'Se envía después de la venta original',
    issued: 'Emitido, sin enviar',
    accepted: 'Aceptado',
    queue: {
      nearly: 'Se acumulan los registros sin enviar. Avisa a un encargado.',
      full: 'Alarma: hay demasiados registros sin enviar, o desde hace demasiado. Avisa ya a un encargado.',
    },
    blocked: 'Hay demasiados registros pendientes de envío.',
    policy:
      'En este régimen el tique es definitivo al emitirse, así que la caja nunca espera. Sello insiste con cada registro hasta que Hacienda lo tiene, y un encargado corrige los rechazados.',
    onQueueFull: {
      block: pair('Bloquear la venta', 'No se vende nada hasta que salgan los registros.'),
      ask_manager: pair(
        'Pedir a un encargado',
        'Cada nueva venta requiere el PIN de un encargado. Los demás programas se bloquean.',
      ),
      warn: pair('Dar la alarma', 'Se sigue vendiendo, con una alarma en todas las cajas.'),
    },
  },
};
