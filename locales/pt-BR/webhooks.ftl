too-many-webhooks = Uma loja pode ter no máximo { $most } webhooks.
webhook-address-forbidden = Um webhook não pode apontar para um endereço link-local, multicast ou não especificado.
webhook-address-has-password = Não ponha usuário e senha no endereço. Em vez disso, verifique a assinatura.
webhook-address-invalid = O endereço deve começar com https:// ou http:// e ter no máximo 2000 caracteres.
webhook-answered = O destino respondeu { $status }.
webhook-needs-event = Escolha pelo menos um evento.
webhook-needs-https = O webhook de uma loja em produção exige https, a menos que o destino esteja nesta máquina.
webhook-secret-lost = O segredo se perdeu com a chave mestra. Remova este webhook e adicione-o de novo.
