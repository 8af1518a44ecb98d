package dev.noalloc.bench.jmh.workloads;

import dev.noalloc.bench.jmh.Row;
import dev.noalloc.collections.NativeIntStructMap;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.Heap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A map of structs: two lookups, and then several fields of each value. */
@Row(group = "workloads", title = "ledger: make 20,000 payments among 10,000 accounts, per payment")
@OperationsPerInvocation(Ledger.PAYMENTS)
public class Ledger extends Kernel {
    static final int PAYMENTS = 20_000;

    private static final int ACCOUNTS = 10_000;

    @Struct
    record Account(long balance, long turnover) {}

    static final class PlainAccount {
        long balance;
        long turnover;
    }

    private final int[] payers = Inputs.skewedKeys(1, PAYMENTS, ACCOUNTS);
    private final int[] payees = Inputs.skewedKeys(2, PAYMENTS, ACCOUNTS);
    private final int[] amounts = Inputs.randomInts(3, PAYMENTS, 1000);

    @Override
    LongSupplier onNoalloc(Heap heap) {
        var accounts = NativeIntStructMap.allocate(heap, AccountView.TYPE, ACCOUNTS);
        return () -> {
            long total = 0;
            for (int i = 0; i < PAYMENTS; i++) {
                total += post(accounts, payers[i], -amounts[i]) + post(accounts, payees[i], amounts[i]);
            }
            return total;
        };
    }

    private static long post(NativeIntStructMap<AccountView> accounts, int id, int amount) {
        AccountView account = accounts.values();
        int i = accounts.getOrAdd(id);
        account.setBalance(i, account.balance(i) + amount);
        account.setTurnover(i, account.turnover(i) + Math.abs(amount));
        return account.balance(i) + account.turnover(i);
    }

    @Override
    LongSupplier inPlainJava() {
        var accounts = new Int2ObjectOpenHashMap<PlainAccount>(ACCOUNTS);
        return () -> {
            long total = 0;
            for (int i = 0; i < PAYMENTS; i++) {
                total += post(accounts, payers[i], -amounts[i]) + post(accounts, payees[i], amounts[i]);
            }
            return total;
        };
    }

    private static long post(Int2ObjectOpenHashMap<PlainAccount> accounts, int id, int amount) {
        PlainAccount account = accounts.get(id);
        if (account == null) {
            account = new PlainAccount();
            accounts.put(id, account);
        }
        account.balance += amount;
        account.turnover += Math.abs(amount);
        return account.balance + account.turnover;
    }
}
