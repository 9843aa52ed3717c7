### Singulars are [1], because [one] also takes zero in Portuguese.

## Settings

settings-tab-policy = Política
settings-tab-shop = Loja
settings-tab-printer = Impressora
settings-tab-receipt = Cupom
settings-tab-staff = Equipe
settings-tab-rules = Regras do caixa
settings-tab-tills = Caixas
settings-tab-keys = Chaves de API
settings-tab-webhooks = Webhooks
settings-tab-credentials = Credenciais
settings-tab-activity = Atividade
settings-tab-regime = Regime fiscal
settings-tab-backups = Cópias (backup)
settings-tab-live = Produção
settings-tab-computer = Este computador
settings-tab-scales = Balança
settings-tab-customers = Clientes
settings-tab-mail = E-mail
settings-group-tax = Ficar em dia com o fisco
settings-group-shop = Administrar a loja
settings-group-selling = Vender no balcão
settings-group-receipts = Entregar cupons
settings-group-connections = Conectar caixas e programas
settings-intro-policy = Nenhum caixa torna uma venda válida sem autorização. Escolha o que o seu faz enquanto ela não chega.
settings-intro-shop = Como a loja aparece nos novos cupons e o fuso horário em que são datados.
settings-intro-printer = A impressora de cupons deste caixa. Um problema na impressora nunca trava uma venda.
settings-intro-receipt = Quando o cupom é impresso e o que você acrescenta a ele.
settings-intro-staff = Cada pessoa entra com o próprio PIN. Operadores precisam de um gerente para devoluções, alterações de preço e ajustes.
settings-intro-rules = Como funcionam todos os caixas desta loja.
settings-intro-keys = Com as chaves, outros programas registram vendas e acompanham a fila.
settings-intro-webhooks = O Sello avisa sua retaguarda quando uma venda da fila é autorizada ou precisa de alguém.
settings-intro-credentials = O que prova ao fisco que esta loja é sua.
settings-intro-activity = Devoluções, descontos, aberturas de gaveta e alterações, com quem fez e quem liberou.
settings-intro-tills = Cada caixa tem sua numeração, seu carrinho, seu turno e sua impressora. O estoque é um só.
settings-intro-regime = O que o fisco precisa saber sobre a loja e suas mercadorias.
settings-intro-backups = Cópias de todos os registros, feitas enquanto você vende.
settings-intro-live = Do treino aos documentos fiscais de verdade.
settings-intro-computer = Como este computador inicia e de qual loja ele é caixa.
settings-intro-scales = Como o caixa lê os códigos de barras que a sua balança imprime.
settings-intro-customers = Fiado e vale-presente. O caixa só mostra o que você usa.
settings-intro-mail = Envie cupons pelo e-mail da própria loja. Sem conexão, eles aguardam.
settings-customers-title = Clientes e fiado
settings-customers-hint = Com um cliente cadastrado, o caixa guarda o histórico e o crédito dele e vende fiado até o limite que você definir.
settings-customers-open = Abrir a lista de clientes
settings-customers-first = Cadastrar o primeiro cliente

## Policy

policy-question-on_offline = Quando o fisco não responde a tempo
policy-question-on_rejection = Quando o fisco rejeita uma venda
policy-question-on_queue_full = Quando a fila atinge um dos limites
policy-answer-on_offline-block = Bloquear a venda
policy-answer-on_offline-block-hint = O cliente recebe o dinheiro de volta e deixa a mercadoria. Nada é vendido com o fisco fora do ar.
policy-answer-on_offline-pending = Vender, com cupom depois
policy-answer-on_offline-pending-hint = O cliente leva a mercadoria, mas fica sem cupom até a autorização chegar.
policy-answer-on_offline-provisional = Vender com cupom provisório
policy-answer-on_offline-provisional-hint = O papel sai marcado como pendente de autorização, que vem depois, sozinha.
policy-answer-on_rejection-block = Bloquear a venda
policy-answer-on_rejection-block-hint = O cliente recebe o dinheiro de volta, e o carrinho volta para o operador.
policy-answer-on_rejection-pending = Vender, com cupom depois
policy-answer-on_rejection-pending-hint = O cliente leva a mercadoria. Não há cupom até um gerente corrigir a venda.
policy-answer-on_rejection-provisional = Vender com cupom provisório
policy-answer-on_rejection-provisional-hint = O papel avisa que não é documento fiscal. Um gerente precisa corrigir a venda.
policy-answer-on_queue_full-block = Bloquear a venda
policy-answer-on_queue_full-block-hint = Só passam as vendas autorizadas na hora, no caixa.
policy-answer-on_queue_full-ask_manager = Chamar um gerente
policy-answer-on_queue_full-ask_manager-hint = Cada nova venda sem autorização exige o PIN de um gerente. Outros programas ficam bloqueados.
policy-answer-on_queue_full-warn = Só avisar
policy-answer-on_queue_full-warn-hint = As vendas continuam, e a fila cresce sem limite.
policy-no-manager = Nenhum gerente tem PIN ainda, então essas vendas seriam bloqueadas. Cadastre um em Equipe.
policy-timing = Espera e novas tentativas
policy-number-queue_limit = Máximo de vendas na fila
policy-number-queue_max_age_s = Espera máxima (horas)
policy-number-counter_wait_ms = Espera no caixa (segundos)
policy-number-retry_first_ms = Primeiro reenvio (segundos)
policy-number-retry_max_ms = Intervalo máximo (segundos)
policy-number-max_attempts = Tentativas
policy-version = Versão { $version } · { $by } · { $at }
policy-save = Salvar política
policy-saved = Salva. Vale a partir da próxima venda.
policy-deadline = O prazo do fisco é de { $limit }, e a espera máxima não pode passar disso.
policy-backwards = O primeiro reenvio não pode demorar mais que o intervalo máximo.

## Shop

shop-name = Nome da loja
shop-tax-id = CPF/CNPJ
shop-address = Endereço
shop-time-zone = Fuso horário

## Printer

printer-condition-none = Sem impressora
printer-condition-ready = Impressora pronta
printer-condition-unknown = Impressora sem status
printer-condition-paper_low = Pouco papel
printer-condition-paper_out = Sem papel
printer-condition-cover_open = Tampa da impressora aberta
printer-condition-faulty = Falha na impressora
printer-condition-unreachable = Impressora sem conexão
printer-found = Encontradas nesta máquina
printer-none-found = Nenhuma. Uma impressora de rede mostra o endereço na página de autoteste.
printer-link = Conexão
printer-kind-network = Rede
printer-kind-usb = USB
printer-kind-serial = Porta serial
printer-kind-device = Arquivo de dispositivo
printer-kind-spooler = Fila de impressão do sistema
printer-host = Nome ou endereço
printer-port = Porta
printer-usb-vendor_id = ID do fabricante (hex)
printer-usb-product_id = ID do produto (hex)
printer-queue = Nome da impressora
printer-path = Caminho
printer-baud = Velocidade (bauds)
printer-flow-control = Controle de fluxo
printer-flow-rts_cts = RTS/CTS
printer-flow-xon_xoff = XON/XOFF
printer-flow-none = Nenhum
printer-model = Modelo
printer-custom = Personalizado
printer-fine-tune = Largura, página de código, guilhotina e QR
printer-profile-columns = Colunas
printer-profile-dots = Pontos por linha
printer-profile-band_rows = Faixa de imagem (linhas)
printer-profile-code_page_number = Número da página de código
printer-profile-code_page = Página de código
printer-profile-cutter = Guilhotina
printer-profile-qr = Código QR
printer-code-page-pc437 = PC437
printer-code-page-pc850 = PC850
printer-code-page-pc852 = PC852
printer-code-page-pc858 = PC858
printer-code-page-pc860 = PC860
printer-code-page-pc866 = PC866
printer-code-page-windows1250 = Windows-1250
printer-code-page-windows1251 = Windows-1251
printer-code-page-windows1252 = Windows-1252
printer-cutter-partial = Corte parcial
printer-cutter-full = Corte total
printer-cutter-none = Sem corte
printer-qr-raster = Enviado como imagem
printer-qr-native = Gerado pela impressora
printer-drawer = Há uma gaveta de dinheiro ligada a esta impressora
printer-test = Imprimir página de teste
printer-test-page = Página de teste
printer-balance-paper = Extrato ou vale
printer-remove = Remover impressora
printer-jobs = Aguardando impressão

## Additions to the receipt

branding-logo = Logotipo
branding-logo-hint = Um PNG ou JPEG. Preto puro sobre branco imprime melhor.
branding-choose = Escolher uma imagem
branding-too-large = Essa imagem é grande demais. O logotipo pode ter no máximo 750 kB.
branding-header = Acima dos itens
branding-footer = No rodapé

## Till rules

rules-field-discount = Limite de desconto (%)
rules-field-discount-hint = O operador precisa de um gerente para dar um desconto maior em qualquer item.
rules-field-idle = Bloquear após (segundos)
rules-field-idle-hint = Um caixa parado volta a pedir o PIN. Com 0, nunca bloqueia.
rules-field-rounding = Menor moeda
rules-field-rounding-hint = Valores em dinheiro são arredondados para múltiplos dela, como 0,05. Cartões e impostos nunca são arredondados. 0 desativa.
rules-guards = O operador também precisa do PIN de um gerente para
rules-guards-hint = Marcado ou não, tudo isso fica registrado em Atividade e aparece no relatório Z.
rules-guarded-more_at_override = Vender mais unidades a um preço alterado para menos unidades
rules-guarded-item_renamed = Vender um produto com outro nome
rules-guarded-open_item = Vender um item avulso
rules-guarded-line_removed = Remover um item ou diminuir a quantidade
rules-guarded-basket_cleared = Esvaziar o carrinho
rules-guarded-part_returned = Devolver parte de um pagamento dividido
rules-guarded-drawer_overdrawn = Retirar mais dinheiro do que deveria haver na gaveta
rules-switch-asks_before_printing = Perguntar antes de imprimir o cupom
rules-switch-asks_before_printing-hint = O operador imprime se o cliente quiser. O cupom provisório é sempre impresso.
rules-switch-offers_whatsapp = Oferecer o cupom por WhatsApp
rules-switch-offers_whatsapp-hint = O WhatsApp abre com o cupom já escrito, para o operador enviar.
rules-switch-sells_gift_cards = Vender vale-presente
rules-switch-sells_gift_cards-hint = Cada um sai impresso com um código para ler no caixa. Se você parar, os já vendidos continuam valendo.

## Tills

tills-series = a numeração começa com { $series }
tills-add = Adicionar caixa
tills-series-number = Número da série
tills-series-hint = Só mude se outro programa já usou esta série.
tills-continue-from = Continuar do número
tills-continue-hint = Para manter uma série que outro programa já usou, informe o primeiro número que ele não usou.
tills-this-one = Este caixa

## Network access

listener-title = Acesso pela rede
listener-is-off = Desativado. Nenhum outro caixa ou programa acessa este.
listener-listening = Atendendo em { $url }
listener-address = Endereço e porta
listener-cert = Arquivo do certificado TLS
listener-key = Arquivo da chave TLS
listener-proxy = Um proxy na frente cuida do TLS
listener-on = Ativar
listener-off = Desativar
listener-hint = Para outros caixas, informe o endereço de rede deste computador, como 192.168.1.20:8640, e deixe o Sello criar o próprio certificado. 127.0.0.1 só atende este computador.
listener-self-signed = Deixar o Sello criar o próprio certificado (o navegador pergunta uma vez)

## API keys

keys-name = Para que serve a chave
keys-read-only-hint = Somente leitura, para monitoramento
keys-create = Criar chave
keys-issued = Nova chave de API
keys-access-full = Acesso total
keys-access-read_only = Somente leitura
keys-access-revoked = Revogada
keys-revoke = Revogar
keys-revoke-question = Tudo o que usa “{ $name }” para de funcionar na hora.
keys-none = Nenhuma chave ainda.

## Webhooks

webhooks-url = Endereço de destino
webhooks-event-completed = Uma venda da fila foi autorizada
webhooks-event-dead-letter = Uma venda da fila precisa de alguém
webhooks-add = Adicionar webhook
webhooks-secret = Segredo de assinatura
webhooks-none = Nenhum webhook ainda.
webhooks-test = Enviar um teste
webhooks-remove-question = O histórico dele e os eventos não entregues também são removidos.
webhooks-no-deliveries = Nada enviado ainda.
webhooks-delivered = Entregue
webhooks-waiting = Aguardando
webhooks-failed = Falhou
webhooks-tries =
    { $count ->
        [1] { $count } tentativa
       *[other] { $count } tentativas
    }

## Credentials

credentials-renew-hint = O fisco de demonstração pode emitir um novo segredo para esta loja. O Sello o criptografa sem exibi-lo.
credentials-renew = Obter um novo segredo
credentials-renewed = O novo segredo está em uso.
credentials-rotate-hint = A chave mestra protege todos os segredos desta pasta de dados. Substituí-la destrói a antiga.
credentials-rotate = Substituir a chave mestra
credentials-rotated = A chave mestra foi substituída.
credentials-sealed = As credenciais ficam lacradas e nunca são exibidas. Um campo em branco mantém o que já está guardado.
credentials-save = Salvar credenciais

## Activity

activity-none = Nada ainda.
activity-action-credentials_changed = Credenciais alteradas
activity-action-entry_retried = Nova tentativa
activity-action-rejections_corrected = Rejeições corrigidas
activity-action-document_corrected = Documento corrigido
activity-action-document_renumbered = Documento renumerado
activity-action-invoice_replaced = Nota substituída
activity-action-series_left = Série abandonada
activity-action-tax_table_imported = Tabela de tributos carregada
activity-action-left_to_accountant = Deixado para o contador
activity-action-key_created = Chave criada
activity-action-key_revoked = Chave revogada
activity-action-barcode_added = Código de barras adicionado
activity-action-cash_moved = Suprimento ou sangria
activity-action-large_discount = Desconto acima do limite
activity-action-pins_locked = Bloqueio por PINs errados
activity-action-price_override = Preço alterado
activity-action-product_added = Produto cadastrado
activity-action-refund = Devolução
activity-action-sale_cancelled = Venda cancelada
activity-action-staff_removed = Pessoa removida da equipe
activity-action-staff_saved = Pessoa salva na equipe
activity-action-till_rules_changed = Regras do caixa alteradas
activity-action-no_sale = Gaveta aberta sem venda
activity-action-shop_changed = Dados da loja alterados
activity-action-webhook_added = Webhook adicionado
activity-action-webhook_removed = Webhook removido
activity-action-catalogue_imported = Catálogo importado
activity-action-product_changed = Produto alterado
activity-action-products_changed = Produtos alterados
activity-action-regime_settings_changed = Dados fiscais alterados
activity-action-till_changed = Caixa alterado
activity-action-records_missing = Registros que faltam após uma restauração
activity-action-predecessor_retired = Computador antigo aposentado
activity-action-restored = Cópia restaurada
activity-action-went_live = Entrou em produção
activity-action-more_at_override = Mais unidades a preço alterado
activity-action-item_renamed = Vendido com outro nome
activity-action-open_item = Item avulso
activity-action-line_removed = Retirado do carrinho
activity-action-basket_cleared = Carrinho esvaziado
activity-action-part_returned = Pagamento parcial devolvido
activity-action-drawer_overdrawn = Sangria além do saldo da gaveta
activity-action-estimates_wrong = Vendas datadas por um relógio errado
activity-action-variants_made = Variações criadas
activity-action-offer_saved = Promoção salva
activity-action-offer_removed = Promoção removida
activity-action-extras_saved = Adicionais salvos
activity-action-extras_removed = Adicionais removidos
activity-action-credit_limit_set = Limite de fiado definido
activity-action-customer_erased = Dados de cliente apagados
activity-action-customers_imported = Clientes importados
activity-action-balance_adjusted = Saldo ajustado
activity-action-balance_movement_cancelled = Pagamento de fiado ou vale-presente cancelado
activity-action-returned_without_receipt = Devolução sem cupom
activity-action-payment_account_saved = Conta de pagamento salva
activity-action-payment_account_removed = Conta de pagamento removida
activity-action-terminal_changed = Maquininha alterada
activity-action-charge_seen_approved = Cobrança contada como paga
activity-action-charge_set_aside = Cobrança trocada por outro pagamento
activity-action-charge_settled = Cobrança resolvida manualmente
activity-action-charge_noted = Aviso de cobrança visto
activity-action-charge_given_back = Cobrança restaurada estornada
activity-action-mail_server_changed = Servidor de e-mail alterado
activity-action-supplier_saved = Fornecedor salvo
activity-action-goods_received = Entrada recebida
activity-action-stocktake_applied = Inventário aplicado
activity-action-stocktake_discarded = Inventário descartado

## Scale labels

scales-try = Testar uma etiqueta
scales-try-hint = Leia ou digite os 13 dígitos
scales-try-help = Ela é lida com os formatos abaixo, salvos ou não. Nada é vendido.
scales-digits = { $typed } de 13 dígitos
scales-sells = O caixa venderia { $product } × { $quantity } por { $total }.
scales-read = Lida por { $layout }: item { $item }, { $value }.
scales-no-match = Nenhum formato serve para esta etiqueta.
scales-layouts = Formatos
scales-layout = Formato { $place }
scales-letters = Um caractere por dígito: os dígitos iniciais, depois I para o código do item, W para gramas, P para o preço, X para ignorar e C para o dígito verificador.
scales-in-words = Começa com { $start }, depois { $parts }.
scales-part-item =
    { $count ->
        [1] { $count } dígito do item
       *[other] { $count } dígitos do item
    }
scales-part-weight = { $count } de gramas
scales-part-price = { $count } de preço
scales-part-ignored =
    { $count ->
        [1] { $count } ignorado
       *[other] { $count } ignorados
    }
scales-not-a-layout = São 13 caracteres: 2 ou 02 no início, alguns I, W ou P, e C no fim.
scales-remove = Remover o formato { $layout }
scales-none = Nenhum. O caixa não lê etiquetas de balança.
scales-unsaved = Ainda não foi salvo.
scales-add = Adicionar formato
scales-presets = Escolha o mais parecido. Você pode editar depois.
scales-preset-weight = A etiqueta traz o peso
scales-preset-price = A etiqueta traz o preço
scales-preset-toledo = Toledo ou Filizola, com o preço
scales-preset-six = Código de item longo, com o preço
scales-replaces = Ele entra no lugar de { $layouts }, porque as etiquetas começam do mesmo jeito.
scales-use = Usar este formato

## E-mail

mail-from = E-mail do remetente
mail-host = Servidor de saída (SMTP)
mail-security = Criptografia
mail-security-starttls = STARTTLS (mais comum)
mail-security-tls = TLS desde o início (SSL)
mail-security-none = Nenhuma
mail-username = Usuário
mail-password = Senha
mail-password-kept = Em branco, fica a atual
mail-unencrypted = Sem criptografia, qualquer um no caminho pode ler o que é enviado.
mail-hint = Seu provedor de e-mail informa estes dados. Muitos pedem uma senha de aplicativo, não a sua senha de acesso. Ela fica guardada cifrada e nunca é exibida.
mail-remove = Parar de enviar e-mails
mail-remove-question = O servidor e a senha são apagados, e o caixa deixa de oferecer o envio por e-mail.
mail-test = Enviar um teste
mail-test-to = E-mail para o teste
mail-test-hint = Ele sai por { $host }, conforme o que está salvo.
mail-test-taken = O servidor aceitou o teste. Confira em { $to }.
mail-log = Cupons por e-mail
mail-none = Nenhum ainda.
mail-status-waiting = Aguardando
mail-status-sent = Enviado
mail-status-failed = Falhou
activity-action-return_invoice_issued = Nota de devolução emitida
tills-continue-invoices-from = Continuar as NF-e do número
activity-action-computer_joined = Computador incluído
activity-action-computer_retired = Computador aposentado
activity-action-computer_promoted = Tornado principal
activity-action-allowance_set = Limite sem conexão definido
activity-action-spent_out_of_reach = Autorizado sem conexão
activity-action-products_merged = Produtos juntados
activity-action-enrolled = Entrou em uma rede
activity-action-office_left = Saiu da rede
computer-autostart = Iniciar com o computador
computer-autostart-hint = O caixa abre sozinho quando esta conta entra no computador.
settings-tab-support = Suporte
settings-intro-support = Um arquivo para entregar a quem ajuda você quando algo dá errado.
support-holds = Ele traz a versão e o log do Sello e a situação da fila, das impressoras e das cópias.
support-lacks = Não contém senhas, chaves, vendas nem dados de clientes. O Sello não o envia a ninguém.
support-save = Salvar um arquivo de suporte
support-save-server = Salvar o do computador principal
