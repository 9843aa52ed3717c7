import type { shell as english } from '../en/shell';
import { pair } from '../words';

export const shell: typeof english = {
  common: {
    close: 'Fechar',
    done: 'Pronto',
    enterKey: 'Enter',
    erase: 'Apagar',
    loading: 'Carregando…',
    name: 'Nome',
    next: 'Próxima',
    noConnection: 'Sem conexão com o Sello. Verifique a rede; nada do que já foi registrado se perde.',
    ok: 'OK',
    previous: 'Anterior',
    range: (first, last, total) => `${first}–${last} de ${total}`,
    remove: 'Remover',
    save: 'Salvar',
    saved: 'Salvo.',
    shownOnce: 'Copie agora. Não será possível ver de novo.',
    tryAgain: 'Tentar de novo',
  },
  nav: {
    label: 'Telas',
    sell: 'Vender',
    sales: 'Vendas',
    queue: 'Fila',
    settings: 'Ajustes',
    practice: 'Treino',
    shift: 'Turno',
    keys: 'Atalhos',
    lock: 'Bloquear',
  },
  entrance: {
    welcome: 'Boas-vindas ao Sello',
    demoOffer:
      'Comece com uma loja de demonstração: quarenta produtos e um fisco de treino que roda nesta máquina. Os cupons saem marcados como teste, e nada sai deste computador.',
    openDemo: 'Abrir a loja de demonstração',
    signIn: 'Entrar',
    signInHelp: 'Um gerente cria um link de acesso em Ajustes → Caixas ou com o comando “sello sign-in”.',
    secret: 'Link de acesso ou chave de API',
  },
  strip: {
    sandbox: 'TESTE',
    link: {
      checking: 'Consultando o fisco',
      up: 'Fisco no ar',
      down: 'Fisco fora do ar',
      credentials_refused: 'Credenciais recusadas',
    },
    queue: (depth, limit) => `Fila ${depth} / ${limit}`,
    waiting: (jobs) => ` · ${jobs} em espera`,
    about: (time) => `aprox. ${time}`,
  },
  alerts: {
    label: 'Avisos',
    queuePaused: 'A fila está pausada.',
    queue: {
      nearly: 'A fila de vendas sem autorização está quase no limite. Avise um gerente.',
      full: 'A fila de vendas sem autorização chegou ao limite. Vendas não autorizadas podem ser bloqueadas. Avise um gerente.',
    },
    drift: (gap, fast) =>
      `O relógio deste computador está ${gap} ${fast ? 'adiantado' : 'atrasado'} em relação ao do fisco. Os cupons usam o horário do fisco.`,
    recovered: 'O caixa parou no meio de uma venda. Essa venda está valendo: não a registre de novo.',
    showSale: 'Ver a venda',
    halfPrinted: (why) => `Um cupom pode ter saído pela metade: ${why}.`,
    printCopy: 'Imprimir segunda via',
    cameOut: 'Não precisa',
  },
  practice: {
    title: 'Treino',
    intro: 'Escolha como o fisco de demonstração se comporta e registre uma venda.',
    drills: {
      healthy: pair('Normal', 'Toda venda é autorizada na hora.'),
      down: pair('Fisco fora do ar', 'As conexões são recusadas, como em uma queda do serviço.'),
      slow: pair('Lento', 'Cada resposta leva quatro segundos.'),
      rejects: pair('Rejeita', 'Toda venda é rejeitada, com um motivo.'),
      losesReplies: pair('Perde respostas', 'Faz o trabalho, mas a maioria das respostas não chega.'),
    },
  },
};
