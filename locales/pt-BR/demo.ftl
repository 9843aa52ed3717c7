demo-sandbox-only = O fisco de demonstração só existe no ambiente de teste.
demo-secret = Segredo
demo-secret-invalid = O segredo só pode ter letras sem acento, dígitos e pontuação.
demo-stamped = Autorizado pelo fisco de demonstração
demo-tax-id-invalid = O número fiscal tem oito dígitos e uma letra, como 12345678Z.
demo-tax-id-letter-wrong = A letra desse número fiscal não corresponde aos dígitos. Confira com o cliente.
demo-title = Fisco de treino
demo-wrong-time = O horário do envio diferia demais do relógio do fisco.
