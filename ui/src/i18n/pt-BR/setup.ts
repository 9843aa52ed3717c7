import type { setup as english } from '../en/setup';
import { pair } from '../words';

export const setup: typeof english = {
  setup: {
    title: 'Configure sua loja',
    progress: 'Etapas',
    stepOf: (step, steps) => `Etapa ${step} de ${steps}`,
    back: 'Voltar',
    next: 'Continuar',
    skip: 'Pular por enquanto',
    finish: 'Começar a vender',
    withoutFile: 'Começar sem este arquivo',
    steps: {
      language: pair('Idioma', 'Para as telas e os cupons. Dá para mudar depois.'),
      shop: pair('Sua loja', 'Estes dados saem em todos os cupons.'),
      regime: pair(
        'Fisco',
        'O que o fisco precisa saber. Seu contador tem quase tudo, e dá para terminar depois em Ajustes.',
      ),
      policy: pair('Quando algo dá errado', 'O que o caixa faz quando o fisco está fora do ar ou recusa uma venda.'),
      manager: pair('Gerente', 'O PIN do gerente desbloqueia o caixa e aprova devoluções e alterações.'),
      printer: pair('Impressora', 'Sem ela, os cupons aparecem na tela e podem ser salvos em PDF.'),
      products: pair('Produtos', 'Traga a lista do seu caixa antigo ou cadastre os produtos ao escaneá-los.'),
    },
    code: 'Código de configuração',
    codeHint: 'O comando “sello serve” o mostrou ao iniciar.',
    regime: 'Regime fiscal (não pode ser trocado depois)',
    environment: 'Ambiente',
    environments: {
      sandbox: pair('Treino (homologação)', 'Os cupons saem marcados como teste e não têm valor fiscal.'),
      production: pair('Produção', 'Toda venda é um documento fiscal de verdade, desde a primeira.'),
    },
    create: 'Criar a loja',
    onlyChoice: 'A lei não permite outra opção aqui.',
    pinAgain: 'Repita o PIN',
    pinsDiffer: 'Os dois PINs são diferentes.',
    hasManager: (name) => `${name} é gerente. Cadastre mais pessoas em Ajustes → Equipe.`,
  },
  welcome: {
    setUp: pair('Configurar minha loja', 'Uns dez minutos, do nome da loja à primeira venda.'),
    demo: pair('Abrir a loja de demonstração', 'Quarenta produtos e um fisco de treino. Nada sai deste computador.'),
    join: pair(
      'Conectar ao servidor de uma loja',
      'Faça deste computador mais um caixa de uma loja que já usa o Sello.',
    ),
    restore: pair('Restaurar um backup', 'Continue a partir de um arquivo de backup.'),
  },
  live: {
    isLive: 'Esta loja está em produção. Suas vendas são documentos fiscais de verdade.',
    obstacles: 'Antes de entrar em produção',
    ready: 'Não há nenhum impedimento.',
    what: 'O que muda em produção',
    consequences: {
      real: 'Toda venda passa a ser um documento fiscal de verdade. Não há volta ao treino.',
      series:
        'A numeração recomeça. As vendas de treino ficam fora dos relatórios, e o estoque que baixaram é devolvido.',
      keys: 'As chaves de API deixam de funcionar, e os outros caixas precisam ser pareados de novo.',
    },
    typeName: (name) => `Digite o nome da loja, ${name}, para confirmar`,
    confirm: 'Entrar em produção de vez',
  },
  computer: {
    shops: 'Lojas neste computador',
    current: 'Aberta agora',
    open: 'Mudar para ela',
    add: 'Adicionar loja',
    address: 'Endereço do servidor',
    joinHint: 'No computador principal da loja, um gerente vê o endereço e gera um código em Ajustes → Caixas.',
    join: 'Parear este caixa',
    joined: (url) => `Este computador é um caixa da loja em ${url}.`,
    revoked: 'Este caixa não está mais pareado',
    leave: 'Sair do servidor',
    leaveQuestion:
      'Este computador deixa de ser um caixa daquela loja. As vendas ficam no servidor, e para voltar é preciso um novo código.',
  },
  pairing: {
    code: 'Código de pareamento',
    make: 'Parear um aparelho',
    title: (till) => `Parear um aparelho com ${till}`,
    hint: 'Vale uma vez, por até uma hora. Enquanto a loja não tiver equipe, esse aparelho pode fazer tudo.',
    typeAt: (url) =>
      `No aplicativo Sello, escolha “Conectar ao servidor de uma loja”, informe o endereço ${url} e digite o código.`,
    link: 'Ou abra este link no navegador dele',
    needsNetwork: 'Ligue o acesso pela rede para parear outro aparelho.',
    devices: 'Aparelhos pareados',
    since: (at) => `Pareado em ${at}`,
    none: 'Nenhum aparelho pareado.',
    revokeQuestion: (till) => `O aparelho pareado com “${till}” para de vender na hora. As vendas dele permanecem.`,
    thisOne: 'Este aparelho',
    thisDevice:
      'Este é o aparelho que você está usando. Ele sai na hora e precisará de um novo código de pareamento, gerado em outro caixa ou na linha de comando.',
  },
  lost: {
    server: 'Este caixa perdeu o servidor da loja e não pode vender. Ele continua tentando sozinho.',
    inDoubt: 'Um pagamento ficou sem resposta. Não registre de novo: o caixa está verificando o que aconteceu.',
    sold: 'A conexão voltou. O pagamento foi registrado.',
    notSold: 'A conexão voltou. Nada foi vendido: registre o pagamento de novo ou devolva o dinheiro.',
    findingOut: 'A última ação ficou sem resposta. Não repita: o caixa está verificando o que aconteceu.',
    fates: {
      recorded: 'A ação que ficou sem resposta foi registrada. Não repita.',
      unrecorded: 'A ação que ficou sem resposta não valeu, e nada foi registrado. Faça de novo.',
      untold: 'Não se sabe se a ação que ficou sem resposta foi registrada. Confira antes de repetir.',
    },
    secret:
      'Foi criado, mas o segredo se perdeu no caminho e não pode ser mostrado de novo. Remova-o, se estiver na lista, e crie outro.',
    settleFirst: 'O último pagamento não está resolvido, então nada foi adicionado. Resolva isso primeiro.',
  },
  backups: {
    plan: 'Backups automáticos',
    everyHours: 'Horas entre backups',
    keep: 'Backups a manter',
    folder: 'Pasta',
    folderHint:
      'No computador que guarda a loja, de preferência em outro disco. Em branco, é “backups” na pasta de dados.',
    list: 'Backups feitos',
    now: 'Fazer backup agora',
    made: 'Backup feito.',
    none: 'Nenhum backup ainda.',
    restore: 'Restaurar',
    file: 'Arquivo de backup, com o caminho completo',
    restoreHint:
      'As vendas feitas depois do backup vão faltar, e a numeração passa a uma nova série. Os registros substituídos ficam guardados na pasta de dados.',
    restart: (at) => `O backup de ${at} está íntegro. Feche o Sello e abra de novo para restaurá-lo.`,
    byCommand: 'Para restaurar, pare o Sello no servidor e execute lá este comando:',
    command: 'sello restore ARQUIVO',
  },
};
