import type { regime as english } from '../en/regime';
import { pair } from '../words';

export const regime: typeof english = {
  regime: {
    optional: (label) => `${label} (opcional)`,
    choose: 'Escolha…',
    chooseFile: 'Escolher arquivo',
    fileTooLarge: 'Esse arquivo é grande demais para ser o certo.',
    add: 'Adicionar',
    edit: 'Editar',
    noRows: 'Nada cadastrado ainda.',
    removeQuestion: (name) => `Remover “${name}”? As vendas já feitas não mudam.`,
    complete: 'Não falta nada.',
    test: 'Testar a conexão',
    testHint: 'Pergunta ao fisco se ele está no ar e aceita suas credenciais. Nenhuma venda é enviada.',
    nextTest: (time) => `O fisco permite o próximo teste às ${time}.`,
    declaration: 'Declaração legal',
    inUse: (products: string) =>
      `Este é o perfil fiscal de ${products}, que não poderão ser vendidos até receberem outro.`,
  },
  customer: {
    idType: 'Tipo de documento',
    taxId: 'NIF ou número de IVA da UE',
    number: 'Número do documento',
    country: 'País emissor',
  },
  taxTable: {
    loaded: 'Tabela carregada.',
    edition: (version, until, rows) => `Versão ${version}, válida até ${until}, com ${rows} códigos.`,
    unlisted: (count) => `Produtos cujo código não está na tabela: ${count}. Confira os códigos com seu contador.`,
  },
  notices: {
    more: (count) => `Mais ${count}`,
    all: 'Avisos da loja',
    open: 'Resolver',
    dismiss: 'Já li',
  },
  documents: {
    title: 'Documentos fiscais',
    purposes: {
      sale: 'Venda',
      named_sale: 'Venda a cliente identificado',
      refund: 'Devolução',
      later_invoice: 'Nota completa',
      invoice_reversal: 'Nota negativa',
    },
    superseded: 'Substituído',
    withdrawing: (number) => `${number} foi substituído e está sendo cancelado ou inutilizado.`,
    invoicing: {
      action: 'Nota completa',
      title: (number) => `Nota completa de ${number}`,
      hint: 'Ela identifica o cliente e substitui o cupom. Nada é cobrado.',
    },
    replacing: {
      action: 'Substituir a nota',
      title: (number) => `Substituir ${number}`,
      hint: 'Uma nota negativa anula esta, e uma nova identifica o cliente certo. O cupom fica como está, e nada é cobrado.',
    },
    save: (number) => `Salvar ${number} em A4`,
    issue: 'Emitir a nota',
    invoiced: 'Nota emitida.',
    unchanged: 'A nota já identifica esse cliente, por isso nada foi emitido.',
  },
  atOnce: {
    outcome: pair('O cupom foi emitido.', 'Entregue-o. O Sello envia o registro ao fisco sozinho.'),
    issuing: 'Emitindo o cupom…',
    unsent: (count) => `Registros não enviados: ${count}`,
    depth: 'Registros não enviados',
    emptyHint: 'Todos os registros chegaram ao fisco.',
    attempts: (count) => `tentativas até agora: ${count}`,
    deadHint: 'Rejeitados pelo fisco',
    afterOriginal: 'Enviado depois da venda original',
    issued: 'Emitido, a enviar',
    accepted: 'Aceito',
    queue: {
      nearly: 'Os registros não enviados estão se acumulando. Avise um gerente.',
      full: 'Alarme: há registros demais sem enviar, ou há tempo demais. Avise um gerente agora.',
    },
    blocked: 'Há registros demais esperando envio.',
    policy:
      'Neste regime o cupom é definitivo ao ser emitido, e o caixa nunca espera. O Sello insiste em cada registro até o fisco recebê-lo, e um gerente corrige os rejeitados.',
    onQueueFull: {
      block: pair('Bloquear a venda', 'Nada é vendido até os registros serem enviados.'),
      ask_manager: pair(
        'Chamar um gerente',
        'Cada nova venda exige o PIN de um gerente. Outros programas são bloqueados.',
      ),
      warn: pair('Disparar um alarme', 'As vendas continuam, com um alarme em todos os caixas.'),
    },
  },
};
