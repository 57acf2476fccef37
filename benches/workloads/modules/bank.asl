// Namespaces: fifty instances of one module, called through a variable.
!start.

+!start
   <- for (.range(I, 0, 49)) {
         .concat("account", I, Text); .term2string(Account, Text);
         .include("account.asl", Account); +account(I, Account)
      };
      !transfer(50000);
      .findall(B * I, account(I, A) & A::balance(B), Balances);
      .print("weighted balance ", math.sum(Balances));
      .stopMAS.

+!transfer(0).
+!transfer(N) : account(N mod 50, From) & account((N * 7 + N div 50) mod 50, To)
   <- !From::withdraw(N mod 90, Taken); !To::deposit(Taken); !transfer(N - 1).
