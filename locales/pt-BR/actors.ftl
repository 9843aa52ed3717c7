actor-approved = { $agent }, com aprovação de { $manager }
actor-command-line = Linha de comando
actor-default = Padrão
actor-key = { $name } (chave …{ $ending })
actor-pairing-code = Código de pareamento
actor-policy = Política
actor-window = Caixa deste computador
