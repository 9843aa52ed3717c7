### Singulars are [1], because [one] also takes zero in Portuguese.

## What extras and offers are for

targets-category = tudo de { $name }
targets-more = mais { $count }
targets-add-category = Incluir uma categoria inteira
targets-add-product = Incluir um produto
targets-choose = Escolha…
targets-remove = Remover { $name }

## Extras

extras-intro = Opções que acompanham um produto, grátis ou pagas.
extras-add = Novo grupo de adicionais
extras-edit = Editar grupo de adicionais
extras-none = Nenhum adicional ainda
extras-none-hint = Como o leite do café ou os recheios de um lanche.
extras-rule-exactly = obrigatório escolher { $min }
extras-rule-optional = opcional, até { $max }
extras-rule-between = obrigatório escolher de { $min } a { $max }
extras-for = Para { $goods }.
extras-for-nothing = Nenhum produto usa este grupo ainda.
extras-remove-question = O caixa deixa de oferecer “{ $name }”. As vendas já feitas não mudam.
extras-name-hint = Por exemplo, Leite
extras-min = Mínimo de escolhas
extras-max = Máximo de escolhas
extras-limits-hint = Com mínimo 1, o operador tem de escolher. Com 0, o toque no produto ainda os oferece, e a leitura do código não pergunta.
extras-choices = Opções e quanto cada uma soma ao preço
extras-choice = Opção { $place }
extras-price = Preço da opção { $place }
extras-free = Grátis
extras-add-choice = Mais uma opção
extras-remove-choice = Remover a opção { $place }
extras-targets = Oferecido com

## Offers

offers-intro = Elas entram sozinhas, sem PIN. Cada unidade participa de no máximo uma promoção.
offers-add = Nova promoção
offers-edit = Editar promoção
offers-none = Nenhuma promoção ainda
offers-none-hint = Como leve 3, pague 2, ou pão pela metade do preço na última hora.
offers-state-running = Valendo agora
offers-state-waiting = Aguardando
offers-state-ended = Encerrada
offers-for-nothing = Não vale para nenhum produto.
offers-remove-question = “{ $name }” deixa de valer na hora. As vendas já feitas não mudam.
offers-name = Nome no cupom
offers-kind = Tipo de promoção
offers-kind-multi_buy = Leve mais, pague menos
offers-kind-multi_buy-hint = Como leve 3, pague 2. Os produtos podem ser misturados, e o mais barato de cada grupo sai grátis.
offers-kind-bundle = Vários por um preço
offers-kind-bundle-hint = Como 3 por 5,00. Os produtos podem ser misturados.
offers-kind-percent = Desconto percentual
offers-kind-percent-hint = Vale para cada unidade.
offers-kind-price = Preço promocional
offers-kind-price-hint = Por unidade ou quilo, enquanto durar a promoção. Depois o preço normal volta sozinho.
offers-buy = Leva
offers-pay = Paga
offers-quantity = Quantos
offers-bundle-price = Preço do conjunto
offers-percent = Desconto (%)
offers-price = Preço na promoção
offers-targets = Vale para
offers-when = Quando
offers-has-hours = Só em certo horário
offers-from_time = A partir das
offers-to_time = Até as
offers-first_day = Tem data de início
offers-last_day = Tem último dia
offers-no-weekday = Marque pelo menos um dia da semana.
offers-unfinished = Preencha a promoção e para que ela vale, e o resumo aparece aqui.

## The parts of an offer's sentence, which commas join

offers-deal-multi_buy = Leve { $buy }, pague { $pay } em { $goods }
offers-deal-bundle = { $quantity } por { $price } em { $goods }
offers-deal-percent = { $percent } de desconto em { $goods }
offers-deal-price = Preço de { $price } em { $goods }
offers-on-weekdays = só { $days }
offers-off-weekdays = exceto { $days }
offers-between-hours = das { $from } às { $to }
offers-overnight = das { $from } às { $to } do dia seguinte
offers-on-day = só em { $first }
offers-between-days = de { $first } a { $last }
offers-from-day = a partir de { $first }
offers-until-day = até { $last }
