import type { DynamoDB } from "@aws-sdk/client-dynamodb";
import { isNamed } from "./bucket.ts";
import type { LockSlot } from "./locks.ts";

/** A DynamoDB table with a lock and an MD5 digest for each state. */
export class Table {
  readonly name: string;
  readonly #dynamo: DynamoDB;

  constructor(dynamo: DynamoDB, name: string) {
    this.name = name;
    this.#dynamo = dynamo;
  }

  async #get(id: string, field: string): Promise<string | undefined> {
    const { Item } = await this.#dynamo.getItem({
      TableName: this.name,
      Key: { LockID: { S: id } },
      ConsistentRead: true,
    });
    return Item && (Item[field]?.S ?? "");
  }

  async #put(id: string, field: string, text: string, ConditionExpression?: string): Promise<void> {
    const Item = { LockID: { S: id }, [field]: { S: text } };
    await this.#dynamo.putItem({ TableName: this.name, Item, ConditionExpression });
  }

  async #delete(id: string): Promise<void> {
    await this.#dynamo.deleteItem({ TableName: this.name, Key: { LockID: { S: id } } });
  }

  digest(path: string): Promise<string | undefined> {
    return this.#get(`${path}-md5`, "Digest");
  }

  setDigest(path: string, digest: string | undefined): Promise<void> {
    return digest ? this.#put(`${path}-md5`, "Digest", digest) : this.#delete(`${path}-md5`);
  }

  lockOf(path: string): LockSlot {
    return {
      create: (text) =>
        this.#put(path, "Info", text, "attribute_not_exists(LockID)").then(
          () => true,
          (thrown) => !isNamed(thrown, "ConditionalCheckFailedException") && Promise.reject(thrown),
        ),
      read: () => this.#get(path, "Info"),
      remove: () => this.#delete(path),
    };
  }
}
